"""What a ban, a deletion or a block does to a player's rooms.

A request may be authenticated just before a ban or a deletion commits, and take a seat just after. So both
check after their commit: the request for a ban, and the ban for new seats. Whichever is later frees the seat.
"""

import time
from collections.abc import Iterator
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from core.code_guessing import Caller
from core.pruning import PAUSE_SECONDS
from mastermind.refusal import Refusal
from mastermind.room.commands import Leave
from mastermind.room.state import SEATS, Status
from players.models import Player
from players.queries import may_meet
from players.store import banned_and_deleted
from rooms.actions.rooms import perform
from rooms.hooks import Change, Handler
from rooms.models import RematchOffer, Room
from rooms.queries import LIVE, readable_states, rooms_of

_LEFT_AT_DELETION: tuple[Status, ...] = LIVE
# A ban does not resign games in play. They run out of time, so a ban that is soon lifted loses no game.
_LEFT_AT_BAN: tuple[Status, ...] = ("lobby",)
_ROOMS_PER_BATCH = 20


def leave_some_rooms(player_id: UUID) -> bool:
    """Leaves one batch of rooms for a player who is being deleted. Says whether more may remain."""
    return _leave_batch(player_id, _LEFT_AT_DELETION)


def leave_late_rooms(player: Player) -> None:
    transaction.on_commit(lambda: leave_some_rooms(player.id), robust=True)


def leave_lobbies(player: Player) -> None:
    """Leaves one batch in the ban's transaction and the rest after it, so that its locks are held briefly."""

    def leave_the_rest() -> None:
        while _leave_batch(player.id, _LEFT_AT_BAN):
            time.sleep(PAUSE_SECONDS)

    _leave_batch(player.id, _LEFT_AT_BAN)
    transaction.on_commit(leave_the_rest, robust=True)


def leave_if_locked_out(player_id: UUID) -> None:
    """Call when a player has taken a seat, or asked for a rematch."""

    def leave_if_needed() -> None:
        is_banned, is_deleted = banned_and_deleted(player_id)
        if is_banned or is_deleted:
            _leave_batch(player_id, _LEFT_AT_DELETION if is_deleted else _LEFT_AT_BAN)

    transaction.on_commit(leave_if_needed, robust=True)


def _leave_batch(player_id: UUID, statuses: tuple[Status, ...]) -> bool:
    """Leaves rooms of these statuses, and ends offers of a rematch. Says whether more may be left."""
    changed = 0
    for room_id, leaver in _departures(player_id, statuses):
        for code, before in readable_states(Room.objects.filter(id=room_id).only("code", "state")).items():
            # A resigned game may stay in play, awaiting a reveal. Counting only rooms that changed keeps such
            # games from filling every later batch.
            changed += perform(code, Caller(str(leaver)), Leave()).state.seq != before.seq
        if changed == _ROOMS_PER_BATCH:
            return True
    return False


def _departures(player_id: UUID, statuses: tuple[Status, ...]) -> Iterator[tuple[UUID, UUID]]:
    """Each room's id and who is to leave it. Games come first, since an opponent is waiting in each."""
    rooms = rooms_of(player_id).filter(status__in=statuses).order_by("-id").values_list("id", "status")
    for room_id, _ in sorted(rooms, key=lambda room: room[1] == "lobby"):
        yield room_id, player_id
    yield from RematchOffer.objects.filter(Q(maker=player_id) | Q(rival=player_id)).values_list(
        "room", "maker"
    )


def _refuse_if_blocked(change: Change) -> None:
    host, guest = map(change.after.players.person, SEATS)
    if host and guest and not may_meet(host, guest):
        # The same words both ways, so that they do not say who blocked whom.
        raise Refusal("blocked", "You and this player cannot play each other.")


HANDLERS = [
    Handler(Change.brings_together, _refuse_if_blocked),
    Handler(Change.brings_together, lambda change: leave_if_locked_out(UUID(change.actor))),
]
