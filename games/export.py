"""Solo play's part of `/me/export`."""

from dataclasses import dataclass

from core import clock
from core.api.streaming import Paged, each
from games.daily import ExportedDaily, export_daily
from games.models import DailyBoard, Run, Standing
from games.profile import PersonalBest, solo_profile
from games.projection import RunView, show_run
from players.models import Player

_RUNS_PER_PAGE = 50


@dataclass(frozen=True)
class ExportedStanding:
    leaderboard: str
    score: int
    stage: int


@dataclass(frozen=True)
class SoloExport:
    """A stage that is being played keeps its secret. `dailies` leaves out every secret."""

    bests: dict[str, PersonalBest]
    standings: Paged[ExportedStanding]
    runs: Paged[RunView]
    dailies: Paged[ExportedDaily]


def solo_export(player: Player, _base_url: str) -> SoloExport:
    boards = DailyBoard.objects.filter(player=player)
    return SoloExport(
        solo_profile(player).bests,
        Paged(each(_show_standing), Standing.objects.filter(player=player), key="leaderboard"),
        Paged(each(show_run), Run.objects.filter(player=player), page_size=_RUNS_PER_PAGE),
        Paged(each(lambda board: export_daily(board, clock.now())), boards, key="date"),
    )


def _show_standing(row: Standing) -> ExportedStanding:
    return ExportedStanding(row.leaderboard, row.score, row.stage)
