"""Finding a room by its code."""

from core.code_guessing import Caller, count_wrong_code, refuse_if_guessing
from mastermind.inputs import quote
from mastermind.refusal import Refusal
from mastermind.room.codes import read_code
from rooms import store


def find_room(typed_code: str, caller: Caller) -> store.Loaded:
    code = read_code(typed_code)
    loaded = store.load(code, caller.player_id) if code else None
    if loaded is None:
        count_wrong_code(caller, "wrong_codes")
        raise Refusal("not_found", f"No room has the code {quote(typed_code)}.")
    if not loaded.state.players.seat_of(caller.player_id):
        refuse_if_guessing(caller, "wrong_codes")
    return loaded
