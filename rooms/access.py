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
        if caller.address is not None:
            rate_limits.spend("wrong_codes", caller.address)
        raise Refusal("not_found", f"No room has the code {quote(typed_code)}.")
    # Past the limit a right guess must fail as a wrong one does. Those already seated play on.
    if caller.address is not None and not loaded.state.players.seat_of(caller.player_id):
        rate_limits.require_unspent("wrong_codes", caller.address)
    return loaded
