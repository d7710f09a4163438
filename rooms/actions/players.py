from uuid import UUID

from games.actions.players import erase
from mastermind.room.commands import Leave
from rooms.access import Caller
from rooms.actions.rooms import perform
from rooms.queries import LIVE, rooms_of


def delete_player(player_id: UUID) -> None:
    """The token goes last, so that a deletion which fails halfway can be sent again."""
    rooms = rooms_of(player_id).exclude(status="closed").only("code", "status", "state")
    unfinished = [
        room.code for room in rooms.iterator() if room.status in LIVE or room.load().rematch.offered
    ]
    for code in unfinished:
        perform(code, Caller(str(player_id)), Leave())
    erase(player_id)
