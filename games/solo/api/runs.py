from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from core.api.endpoint import Operation
from core.api.paging import NewestFirst, newest_first
from core.api.reading import idempotency_key_of
from core.api.routes import read_ordinal
from core.lanes import HISTORY
from games.reviews import actions as reviews
from games.reviews.lane import REVIEWS
from games.solo.actions import runs
from games.solo.models import Run
from games.solo.projection import RunView, show_run
from games.solo.queries import own_run
from mastermind.inputs import Body, Keyword, Ordinal, PegsInput
from mastermind.pegs import Color
from mastermind.refusal import Refusal
from mastermind.rule_sets import Rules
from mastermind.solo import STAGE_LIMITS
from mastermind.solver.report import Review
from players.api.base import PlayerEndpoint

StageNumber = Annotated[int, Field(ge=1, le=len(STAGE_LIMITS), examples=[1])]


class NewRun(Body):
    rules: Annotated[Rules, Keyword] = "distinct"


class StageGuess(Body):
    stage: StageNumber
    number: Ordinal
    pegs: PegsInput


class HintRequest(Body):
    stage: StageNumber


@dataclass(frozen=True)
class RunPage:
    results: list[RunView]
    next: str | None


@dataclass(frozen=True)
class GuessResult:
    black: int
    white: int
    cracked: bool
    run: RunView


@dataclass(frozen=True)
class HintResult:
    hole: int
    color: Color
    run: RunView


class Runs(PlayerEndpoint):
    @Operation("listRuns", "Your runs, newest first.", RunPage, query=NewestFirst, lane=HISTORY)
    def get(self, query: NewestFirst) -> RunPage:
        rows, following = newest_first(self.request, Run.objects.filter(player=self.player), query)
        self.charge_for_rows(len(rows))
        return RunPage([show_run(row) for row in rows], following)

    @Operation(
        "startRun",
        "Start a run at stage 1. Your earlier live run is abandoned.",
        RunView,
        NewRun,
        status=201,
        idempotency_key=True,
    )
    def post(self, body: NewRun) -> RunView:
        key = idempotency_key_of(self.request, self.player.id)
        return show_run(runs.start_run(self.player.id, body.rules, key))


class OneRun(PlayerEndpoint):
    @Operation("getRun", "One of your runs.", RunView)
    def get(self, run_id: str) -> RunView:
        return show_run(own_run(self.player.id, run_id))


class RunGuess(PlayerEndpoint):
    @Operation(
        "guessInRun",
        "Guess a stage's code. Repeating a recorded guess gives its result again.",
        GuessResult,
        StageGuess,
        refusals=("invalid_pegs", "hint_locked", "wrong_status", "conflict"),
    )
    def post(self, run_id: str, body: StageGuess) -> GuessResult:
        run = show_run(runs.guess(self.player.id, run_id, body.stage, body.number, body.pegs))
        row = run.stages[body.stage - 1].guesses[body.number - 1]
        return GuessResult(row.black, row.white, row.black == len(row.pegs), run)


class RunHint(PlayerEndpoint):
    @Operation(
        "takeHint",
        "See one peg, which every later guess in the stage must keep.",
        HintResult,
        HintRequest,
        refusals=("wrong_status", "conflict"),
    )
    def post(self, run_id: str, body: HintRequest) -> HintResult:
        run = show_run(runs.take_hint(self.player.id, run_id, body.stage))
        hint = run.stages[body.stage - 1].hint
        assert hint is not None
        return HintResult(hint.hole, hint.color, run)


class StageReview(PlayerEndpoint):
    @Operation(
        "reviewStage",
        "An ended stage, held against perfect play.",
        Review,
        refusals=("wrong_status",),
        lane=REVIEWS,
    )
    def get(self, run_id: str, stage: str) -> Review:
        run, number = own_run(self.player.id, run_id).load(), read_ordinal(stage)
        if not 1 <= number <= len(STAGE_LIMITS):
            raise Refusal("not_found", f"A run has stages 1 to {len(STAGE_LIMITS)}.")
        if number > len(run.stages) or not run.has_ended(played := run.stages[number - 1]):
            raise Refusal(
                "wrong_status", f"Stage {number} can be reviewed once it has been played to its end."
            )
        return reviews.review(self.player.id, run.rules, played.clues, played.hint)
