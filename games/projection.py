"""What a player sees of a run. A field is secret until it is listed here."""

from dataclasses import dataclass
from uuid import UUID

from games.models import Run
from mastermind import solo
from mastermind.pegs import Color, Pegs, Rules


@dataclass(frozen=True)
class SoloGuess:
    number: int
    pegs: Pegs
    black: int
    white: int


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
    """`stages` holds the stages reached so far."""

    id: UUID
    rules: Rules
    status: solo.RunStatus
    stage: int
    total: int
    stages: list[StageView]


def show_run(row: Run) -> RunView:
    run = row.load()
    stages = [_show_stage(run, stage) for stage in run.stages]
    return RunView(row.id, run.rules, run.status, run.current.stage, run.total, stages)


def _show_stage(run: solo.Run, stage: solo.Stage) -> StageView:
    return StageView(
        stage=stage.stage,
        limit=stage.limit,
        guesses=[
            SoloGuess(number, clue.pegs, clue.answer.black, clue.answer.white)
            for number, clue in enumerate(stage.clues, start=1)
        ],
        hint=HintView(stage.hint.hole, stage.hint.color) if stage.hint else None,
        cracked=stage.cracked,
        points=stage.points,
        secret=stage.secret if run.has_ended(stage) else None,
    )
