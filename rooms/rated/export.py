"""Rated play's part of `/me/export`."""

from dataclasses import dataclass
from functools import partial

from core.api.streaming import Paged, each
from games.projection import SoloGuess, show_guesses
from mastermind.instants import Instant
from mastermind.rule_sets import RATED_RULES
from players.models import Player
from rooms.rated.models import Flag, RatedBoard, Ticket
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
    rating_history: dict[str, Paged[HistoryEntry]]
    rated_boards: Paged[ExportedRatedBoard]
    solver_flags: list[ExportedFlag]
    boosting_flags: list[ExportedFlag]


def rated_export(player: Player, _base_url: str) -> RatedExport:
    ticket = Ticket.objects.filter(player=player).first()
    histories = {rules: history_of(player.id, rules) for rules in RATED_RULES}
    boards = (rating.boards.filter(finished_at__isnull=False) for rating in player.ratings.all())
    flags = Flag.objects.filter(player=player).exclude(status="open").order_by("id")
    return RatedExport(
        ticket=show_ticket(ticket) if ticket else None,
        ratings=ratings_of(player.id),
        rating_history={
            rules: Paged(each(partial(show_change, is_own=True)), changes)
            for rules, changes in histories.items()
            if changes.exists()
        },
        rated_boards=Paged(each(_show_board), *boards),
        solver_flags=[ExportedFlag(flag.created_at, flag.status) for flag in flags if flag.kind == "solver"],
        boosting_flags=[
            ExportedFlag(flag.created_at, flag.status) for flag in flags if flag.kind == "boosting"
        ],
    )


def _show_board(board: RatedBoard) -> ExportedRatedBoard:
    return ExportedRatedBoard(board.room_code, show_guesses(board.load()))
