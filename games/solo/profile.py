"""Solo play's part of `/me` and of `/me/export`."""

from dataclasses import dataclass
from uuid import UUID

from core.api.streaming import Paged, each
from games.solo.models import Best, Run, Standing
from games.solo.projection import RunView, show_run
from games.solo.queries import live_runs
from players.models import Player

_RUNS_PER_PAGE = 50


@dataclass(frozen=True)
class PersonalBest:
    """The highest stage reached, the highest total ever held, and whether a run was won: each on its own."""

    stage: int
    score: int
    won: bool


@dataclass(frozen=True)
class SoloProfile:
    """`bests` has a key for each rule set played."""

    bests: dict[str, PersonalBest]
    active_run: UUID | None


def solo_profile(player: Player) -> SoloProfile:
    rows = Best.objects.filter(player=player).values_list("rules", "stage", "score", "won")
    bests = {rules: PersonalBest(stage, score, won) for rules, stage, score, won in rows}
    return SoloProfile(bests, next(iter(live_runs(player.id).values_list("id", flat=True)), None))


@dataclass(frozen=True)
class ExportedStanding:
    leaderboard: str
    score: int
    stage: int


@dataclass(frozen=True)
class SoloExport:
    """A stage that is being played keeps its secret."""

    bests: dict[str, PersonalBest]
    standings: Paged[ExportedStanding]
    runs: Paged[RunView]


def solo_export(player: Player, _base_url: str) -> SoloExport:
    return SoloExport(
        solo_profile(player).bests,
        Paged(each(_show_standing), Standing.objects.filter(player=player), key="leaderboard"),
        Paged(each(show_run), Run.objects.filter(player=player), page_size=_RUNS_PER_PAGE),
    )


def _show_standing(row: Standing) -> ExportedStanding:
    return ExportedStanding(row.leaderboard, row.score, row.stage)
