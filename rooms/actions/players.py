"""What a ban or a deletion does to a player's rooms.

A request may pass its token's check before either commits, and take a seat afterwards. So each side looks
for the other once it has committed, and the later of the two frees the seat.
"""

from uuid import UUID

from django.db import transaction

from mastermind.room.commands import Leave
from mastermind.room.state import Status
from players.models import Player
from players.store import banned_and_deleted
from rooms.access import Caller
from rooms.actions import rematches
from rooms.actions.rooms import perform
from rooms.hooks import Change, Handler
from rooms.queries import LIVE, readable_states, rooms_of

_LEFT_AT_DELETION: tuple[Status, ...] = LIVE
# A game in play is left to run out of time, so a ban that is lifted at once costs none.
_LEFT_AT_BAN: tuple[Status, ...] = ("lobby",)


def leave_all_rooms(player_id: UUID) -> None:
    _leave(player_id, _LEFT_AT_DELETION)


def leave_late_rooms(player: Player) -> None:
    transaction.on_commit(lambda: leave_all_rooms(player.id), robust=True)


def leave_lobbies(player: Player) -> None:
    _leave(player.id, _LEFT_AT_BAN)
    transaction.on_commit(lambda: _leave(player.id, _LEFT_AT_BAN), robust=True)


def leave_if_locked_out(player_id: UUID) -> None:
    """Call when a player has taken a seat, or asked for a rematch."""

    def look() -> None:
        is_banned, is_deleted = banned_and_deleted(player_id)
        if is_banned or is_deleted:
            _leave(player_id, _LEFT_AT_DELETION if is_deleted else _LEFT_AT_BAN)

    transaction.on_commit(look, robust=True)


def _leave(player_id: UUID, statuses: tuple[Status, ...]) -> None:
    """Leaves the rooms that have one of these statuses, and ends every offer of a rematch."""
    rooms = rooms_of(player_id).filter(status__in=statuses).only("code", "state")
    for code in readable_states(rooms.iterator()):
        perform(code, Caller(str(player_id)), Leave())
    rematches.end_all_of(player_id)


HANDLER = Handler(Change.brings_together, lambda change: leave_if_locked_out(UUID(change.actor)))
