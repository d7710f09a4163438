"""What a player sees of a run. Only the fields that are listed here are sent."""

from dataclasses import dataclass
from uuid import UUID

from core.clock import time_of
from games.projection import SoloGuess, show_guesses
from games.solo.models import Run
from mastermind import solo
from mastermind.instants import Instant
from mastermind.pegs import Color, Pegs
from mastermind.rule_sets import Rules


@dataclass(frozen=True)
class HintView:
    hole: int
    color: Color


@dataclass(frozen=True)
class StageView:
    """`secret` is null until the stage ends."""

    stage: int
    limit: int
    guesses: list[SoloGuess]
    hint: HintView | None
    cracked: bool
    points: int
    secret: Pegs | None


@dataclass(frozen=True)
class RunView:
    """`stages` holds the stages reached so far. `finished_at` is null in play, and for some very old runs."""

    id: UUID
    rules: Rules
    status: solo.RunStatus
    stage: int
    total: int
    stages: list[StageView]
    created_at: Instant
    finished_at: Instant | None


def show_run(row: Run) -> RunView:
    run = row.load()
    stages = [_show_stage(run, stage) for stage in run.stages]
    times = time_of(row.id), None if run.status == "playing" else row.end_time()
    return RunView(row.id, run.rules, run.status, run.current.stage, run.total, stages, *times)


def _show_stage(run: solo.Run, stage: solo.Stage) -> StageView:
    return StageView(
        stage=stage.stage,
        limit=stage.limit,
        guesses=show_guesses(stage.clues),
        hint=HintView(stage.hint.hole, stage.hint.color) if stage.hint else None,
        cracked=stage.cracked,
        points=stage.points,
        secret=stage.secret if run.has_ended(stage) else None,
    )
