"""Finding a room by its code. Knowing the code is all it takes to watch, so guessing codes is limited."""

from dataclasses import dataclass

from core import rate_limits
from mastermind.inputs import quote
from mastermind.refusal import Refusal
from mastermind.room.codes import read_code
from rooms import store


@dataclass(frozen=True)
class Caller:
    """`address` is set when the code comes from a client. Staff and the timer have no `player_id`."""

    player_id: str | None = None
    address: str | None = None


def find_room(typed_code: str, caller: Caller) -> store.Loaded:
    code = read_code(typed_code)
    loaded = store.load(code, caller.player_id) if code else None
    if loaded is None:
        for limit, who in _limits_on_guessing(caller):
            rate_limits.spend(limit, who)
        raise Refusal("not_found", f"No room has the code {quote(typed_code)}.")
    # Over the limit, a right code must be refused just like a wrong one, except for the room's own players.
    if not loaded.state.players.seat_of(caller.player_id):
        for limit, who in _limits_on_guessing(caller):
            rate_limits.require_unspent(limit, who)
    return loaded


def _limits_on_guessing(caller: Caller) -> list[tuple[rate_limits.Limit, str]]:
    """The player's limit is first, so that a request which it refuses does not count against the address."""
    if caller.address is None:
        return []
    return [("own_wrong_codes", str(caller.player_id)), ("wrong_codes", caller.address)]
