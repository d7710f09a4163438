"""Keeping apart two players when one has blocked the other."""

from mastermind.refusal import Refusal
from mastermind.room.state import SEATS
from players.queries import may_meet
from rooms.hooks import Change, Handler


def _refuse_if_blocked(change: Change) -> None:
    host, guest = map(change.after.players.person, SEATS)
    if host and guest and not may_meet(host, guest):
        # The same words both ways, so that they do not say who blocked whom.
        raise Refusal("blocked", "You and this player cannot play each other.")


HANDLER = Handler(Change.brings_together, _refuse_if_blocked)
