"""Bounds on the only commands that could be repeated for ever, so that a room's log has an end.

Each has a count of its own, so that using one up blocks no other. None bears on a game in play, and
undoing a thing (leaving, kicking, withdrawing an offer) is never refused.
"""

from mastermind.refusal import Refusal
from mastermind.room.state import State

MAX_SETTING_CHANGES = 200
MAX_GUESTS_SEATED = 200
MAX_REMATCH_OFFERS = 200


def allow_setting_change(state: State) -> None:
    _require_below(state.setting_changes, MAX_SETTING_CHANGES, "changes of settings")


def allow_guest(state: State) -> None:
    _require_below(state.guests_seated, MAX_GUESTS_SEATED, "guests")


def allow_rematch_offer(state: State) -> None:
    _require_below(state.rematch_offers, MAX_REMATCH_OFFERS, "offers of a rematch")


def _require_below(count: int, limit: int, things: str) -> None:
    if count >= limit:
        raise Refusal(
            "wrong_status", f"This room has had {limit} {things}, and takes no more. Open a new one."
        )
