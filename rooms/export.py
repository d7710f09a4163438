"""The rooms' part of `/me/export`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.db.models import F

from core import clock
from core.api.streaming import Paged, each
from mastermind.instants import Instant, from_datetime
from mastermind.room.state import SEATS
from players.models import Player
from rooms.models import Complaint, Room
from rooms.projection import RoomView, Viewer, show_room
from rooms.queries import readable_states, roster_of

_ROOMS_PER_PAGE = 50


@dataclass(frozen=True)
class ExportedComplaint:
    room: str
    reason: str
    created_at: Instant


@dataclass(frozen=True)
class RoomsExport:
    """`rooms` leaves out every code that has not been revealed, your own too. `complaints` are your own."""

    rooms: Paged[RoomView]
    complaints: Paged[ExportedComplaint]


def rooms_export(player: Player, base_url: str) -> RoomsExport:
    # A query for each seat, since one for both would sort all the player's rooms for every page.
    rooms = (Room.objects.filter(**{seat: player}).only("code", "state") for seat in SEATS)
    complaints = Complaint.objects.annotate(code=F("dispute__room__code"))
    own = (complaints.filter(seat=seat, **{f"dispute__room__{seat}": player}) for seat in SEATS)
    return RoomsExport(
        Paged(partial(_show_rooms, str(player.id), base_url), *rooms, page_size=_ROOMS_PER_PAGE),
        Paged(each(_show_complaint), *own),
    )


def _show_rooms(player_id: str, base_url: str, rows: Sequence[Room]) -> Iterator[RoomView]:
    states = readable_states(rows)
    # An export may be shared with others, so it shows only what a spectator sees.
    roster, spectator = roster_of(*states.values()), Viewer("", base_url)
    for code, state in states.items():
        view = show_room(code, state, roster, spectator, clock.now())
        yield replace(view, you=state.players.seat_of(player_id))


def _show_complaint(row: Any) -> ExportedComplaint:
    return ExportedComplaint(row.code, row.text, from_datetime(row.made_at))
