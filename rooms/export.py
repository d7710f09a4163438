"""The rooms' part of `/me/export`."""

from dataclasses import dataclass, replace

from django.db.models import Q

from core import clock
from mastermind.instants import Instant, from_datetime
from players.models import Player
from rooms.models import Complaint
from rooms.projection import RoomView, Viewer, show_room
from rooms.queries import readable_states, rooms_of, roster_of

_ROOMS_PER_QUERY = 200


@dataclass(frozen=True)
class ExportedComplaint:
    room: str
    reason: str
    created_at: Instant


@dataclass(frozen=True)
class RoomsExport:
    """`rooms` leaves out every code that has not been revealed, your own too. `complaints` are your own."""

    rooms: list[RoomView]
    complaints: list[ExportedComplaint]


def rooms_export(player: Player, base_url: str) -> RoomsExport:
    own = Q(seat="host", dispute__room__host=player) | Q(seat="guest", dispute__room__guest=player)
    complaints = (
        Complaint.objects.filter(own).order_by("id").values_list("dispute__room__code", "text", "made_at")
    )
    return RoomsExport(
        _rooms(player, base_url),
        [ExportedComplaint(code, text, from_datetime(at)) for code, text, at in complaints],
    )


def _rooms(player: Player, base_url: str) -> list[RoomView]:
    rows = list(rooms_of(player.id).only("code", "state").order_by("id"))
    # A file gets passed around, so it shows what a spectator sees.
    spectator, views = Viewer("", base_url), []
    for start in range(0, len(rows), _ROOMS_PER_QUERY):
        states = readable_states(rows[start : start + _ROOMS_PER_QUERY])
        roster = roster_of(*states.values())
        for code, state in states.items():
            view = show_room(code, state, roster, spectator, clock.now())
            views.append(replace(view, you=state.players.seat_of(str(player.id))))
    return views
