"""The rooms' part of `/me/export`."""

from dataclasses import dataclass, replace

from django.db.models import Q

from core import clock
from games.projection import SoloGuess, show_guesses
from mastermind.instants import Instant, from_datetime
from mastermind.pegs import RULE_SETS
from players.models import Player
from rooms.models import Complaint, RatedBoard, SolverFlag, Ticket
from rooms.projection import RoomView, Viewer, show_room
from rooms.queries import readable_states, rooms_of, roster_of
from rooms.ratings import (
    HistoryEntry,
    RatingView,
    TicketView,
    history_of,
    ratings_of,
    show_change,
    show_ticket,
)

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


@dataclass(frozen=True)
class ExportedRatedBoard:
    room: str
    guesses: list[SoloGuess]


@dataclass(frozen=True)
class ExportedFlag:
    created_at: Instant
    status: str


@dataclass(frozen=True)
class RatedExport:
    """`rated_boards` outlive their rooms. A solver flag is a note for staff until they have closed it."""

    ticket: TicketView | None
    ratings: dict[str, RatingView]
    rating_history: dict[str, list[HistoryEntry]]
    rated_boards: list[ExportedRatedBoard]
    solver_flags: list[ExportedFlag]


def rated_export(player: Player, _base_url: str) -> RatedExport:
    ticket = Ticket.objects.filter(player=player).first()
    histories = {rules: history_of(player.id, rules).order_by("id") for rules in RULE_SETS}
    boards = RatedBoard.objects.filter(rating__player=player, finished_at__isnull=False).order_by("id")
    flags = SolverFlag.objects.filter(player=player).exclude(status="open").order_by("id")
    return RatedExport(
        ticket=show_ticket(ticket) if ticket else None,
        ratings=ratings_of(player.id),
        rating_history={
            rules: [show_change(change, is_own=True) for change in changes]
            for rules, changes in histories.items()
            if changes
        },
        rated_boards=[ExportedRatedBoard(board.room_code, show_guesses(board.load())) for board in boards],
        solver_flags=[ExportedFlag(flag.created_at, flag.status) for flag in flags],
    )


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
