from random import Random
from uuid import UUID

from core.schemas.examples import ID_STEM, ROW
from games.solo.api.runs import GuessResult, HintResult, RunPage
from games.solo.models import Run
from games.solo.projection import show_run
from mastermind import solo


def replies() -> list[object]:
    chance = Random(1)
    played = solo.take_hint(solo.guess(solo.begin("distinct", chance), 1, 1, ROW, chance), 1, chance)
    run = show_run(Run(id=UUID(f"{ID_STEM}3"), state=solo.RUN_FORMAT.dump(played)))
    guess, hint = run.stages[0].guesses[0], run.stages[0].hint
    assert hint is not None
    guessed = GuessResult(guess.black, guess.white, False, run)
    return [run, RunPage([run], None), guessed, HintResult(hint.hole, hint.color, run)]
