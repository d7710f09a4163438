"""The daily code's part of `/me/export`."""

from dataclasses import dataclass
from datetime import date

from core import clock
from core.api.streaming import Paged, each
from games.daily.models import DailyBoard
from games.projection import SoloGuess, show_guesses
from mastermind.daily import DailyStatus
from players.models import Player


@dataclass(frozen=True)
class ExportedDaily:
    date: date
    status: DailyStatus
    guesses: list[SoloGuess]


@dataclass(frozen=True)
class DailyExport:
    """`dailies` leaves out every secret."""

    dailies: Paged[ExportedDaily]


def daily_export(player: Player, _base_url: str) -> DailyExport:
    return DailyExport(Paged(each(_show_board), DailyBoard.objects.filter(player=player), key="date"))


def _show_board(board: DailyBoard) -> ExportedDaily:
    return ExportedDaily(board.date, board.status_at(clock.now()), show_guesses(board.load()))
