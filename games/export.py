"""Solo play's part of `/me/export`."""

from dataclasses import dataclass

from core import clock
from games.daily import ExportedDaily, export_daily
from games.models import DailyBoard, Run, Standing
from games.profile import PersonalBest, solo_profile
from games.projection import RunView, show_run
from players.models import Player


@dataclass(frozen=True)
class ExportedStanding:
    leaderboard: str
    score: int
    stage: int


@dataclass(frozen=True)
class SoloExport:
    """A stage that is being played keeps its secret, and `dailies` holds none."""

    bests: dict[str, PersonalBest]
    standings: list[ExportedStanding]
    runs: list[RunView]
    dailies: list[ExportedDaily]


def solo_export(player: Player, _base_url: str) -> SoloExport:
    standings = Standing.objects.filter(player=player).order_by("leaderboard")
    return SoloExport(
        solo_profile(player).bests,
        [ExportedStanding(row.leaderboard, row.score, row.stage) for row in standings],
        [show_run(row) for row in Run.objects.filter(player=player).order_by("id")],
        [
            export_daily(board, clock.now())
            for board in DailyBoard.objects.filter(player=player).order_by("date")
        ],
    )
