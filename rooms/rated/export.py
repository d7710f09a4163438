"""Rated play's part of `/me/export`."""

from dataclasses import dataclass

from games.projection import SoloGuess, show_guesses
from mastermind.instants import Instant
from mastermind.pegs import RULE_SETS
from players.models import Player
from rooms.rated.models import RatedBoard, SolverFlag, Ticket
from rooms.rated.queries import (
    HistoryEntry,
    RatingView,
    TicketView,
    history_of,
    ratings_of,
    show_change,
    show_ticket,
)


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
    """`rated_boards` outlive their rooms. A flag is a note for staff until they have closed it."""

    ticket: TicketView | None
    ratings: dict[str, RatingView]
    rating_history: dict[str, list[HistoryEntry]]
    rated_boards: list[ExportedRatedBoard]
    solver_flags: list[ExportedFlag]
    boosting_flags: list[ExportedFlag]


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
        solver_flags=[ExportedFlag(flag.created_at, flag.status) for flag in flags if flag.kind == "solver"],
        boosting_flags=[
            ExportedFlag(flag.created_at, flag.status) for flag in flags if flag.kind == "boosting"
        ],
    )
