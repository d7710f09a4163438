"""A solo run: ten stages with shrinking guess limits, a score, and one hint a stage."""

from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random
from typing import Literal

from pydantic import TypeAdapter

from mastermind.boards import LoneBoard
from mastermind.pegs import Hint, Pegs
from mastermind.refusal import Refusal
from mastermind.rule_sets import RULE_SETS, Rules
from mastermind.stored import Format

RunStatus = Literal["playing", "won", "lost", "abandoned"]

STAGE_LIMITS = (12, 11, 10, 10, 9, 9, 8, 7, 7, 6)
POINTS_PER_UNUSED_GUESS = 1000
POINTS_ON_LAST_GUESS = 500
HINT_COST = 2000


@dataclass(frozen=True, kw_only=True)
class Stage(LoneBoard):
    stage: int
    hint: Hint | None = None
    points: int = 0


@dataclass(frozen=True)
class Run:
    rules: Rules
    stages: tuple[Stage, ...]
    status: RunStatus = "playing"
    total: int = 0

    @property
    def current(self) -> Stage:
        return self.stages[-1]

    def totals_held(self) -> list[int]:
        """The total after each cracked stage. A hint can make one lower than the one before."""
        cracked = (stage for stage in self.stages if stage.cracked)
        return list(accumulate(cracked, _total_after, initial=0))[1:]

    def has_ended(self, stage: Stage) -> bool:
        return stage.cracked or self.status != "playing"


RUN_FORMAT = Format(TypeAdapter(Run))


def begin(rules: Rules, chance: Random) -> Run:
    return Run(rules, (_draw_stage(rules, 1, chance),))


def abandon(run: Run) -> Run:
    return replace(run, status="abandoned") if run.status == "playing" else run


def guess(run: Run, stage_number: int, number: int, pegs: Pegs, chance: Random) -> Run:
    RULE_SETS[run.rules].require_legal(pegs)
    stage = _reached(run, stage_number)
    guessed = stage.guess(number, pegs, _why_closed(run, stage))
    if guessed is stage:
        return run
    if stage.hint and pegs[stage.hint.hole - 1] != stage.hint.color:
        raise Refusal("hint_locked", f"The hint locks {stage.hint.color} in hole {stage.hint.hole}.")
    if guessed.cracked:
        return _advance(run, guessed, chance)
    return replace(_with_current(run, guessed), status="lost" if guessed.ended else "playing")


def take_hint(run: Run, stage_number: int, chance: Random) -> Run:
    stage = _reached(run, stage_number)
    if stage.hint:
        return run
    if reason := _why_closed(run, stage):
        raise Refusal("wrong_status", reason)
    codes = RULE_SETS[run.rules].codes.fitting(stage.clues)
    unsettled = [hole for hole in range(codes.holes) if len(codes.colors_in(hole)) > 1]
    hole = chance.choice(unsettled or range(codes.holes))
    return _with_current(run, replace(stage, hint=Hint(hole + 1, stage.secret[hole], len(stage.clues))))


def _advance(run: Run, cracked: Stage, chance: Random) -> Run:
    points = (cracked.limit - len(cracked.clues)) * POINTS_PER_UNUSED_GUESS or POINTS_ON_LAST_GUESS
    cracked = replace(cracked, points=points)
    run = replace(_with_current(run, cracked), total=_total_after(run.total, cracked))
    if cracked.stage == len(STAGE_LIMITS):
        return replace(run, status="won")
    return replace(run, stages=(*run.stages, _draw_stage(run.rules, cracked.stage + 1, chance)))


def _total_after(total: int, cracked: Stage) -> int:
    return max(0, total + cracked.points - (HINT_COST if cracked.hint else 0))


def _draw_stage(rules: Rules, number: int, chance: Random) -> Stage:
    rule_set = RULE_SETS[rules]
    return Stage(rule_set.codes.draw(chance), STAGE_LIMITS[number - 1] + rule_set.extra_guesses, stage=number)


def _with_current(run: Run, stage: Stage) -> Run:
    return replace(run, stages=(*run.stages[:-1], stage))


def _reached(run: Run, number: int) -> Stage:
    if number <= len(run.stages):
        return run.stages[number - 1]
    if reason := _why_closed(run, run.current):
        raise Refusal("wrong_status", reason)
    raise Refusal("conflict", f"This run is at stage {run.current.stage}, not {number}.")


def _why_closed(run: Run, stage: Stage) -> str | None:
    if run.status != "playing":
        return f"This run is over: it was {run.status}."
    if stage.cracked:
        return f"Stage {stage.stage} is cracked; play stage {run.current.stage}."
    return None
