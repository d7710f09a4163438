from random import Random
from uuid import UUID

from core.schemas.examples import ID_STEM, ROW, START
from games.api.daily import DailyGuessResult, DailyPage
from games.api.runs import GuessResult, HintResult, RunPage
from games.daily import DailyView
from games.models import Run
from games.projection import show_guesses, show_run
from mastermind import daily, solo
from mastermind.days import Calendar


def replies() -> list[object]:
    chance = Random(1)
    played = solo.take_hint(solo.guess(solo.begin("distinct", chance), 1, 1, ROW, chance), 1, chance)
    run = show_run(Run(id=UUID(f"{ID_STEM}3"), state=solo.RUN_FORMAT.dump(played)))
    guess, hint = run.stages[0].guesses[0], run.stages[0].hint
    assert hint is not None
    guessed = GuessResult(guess.black, guess.white, False, run)
    return [run, RunPage([run], None), guessed, HintResult(hint.hole, hint.color, run), *_daily_replies()]


def _daily_replies() -> list[object]:
    calendar = Calendar()
    day = calendar.today(START)
    guesses = show_guesses(daily.guess((), ("red", "red", "pink", "orange"), 1, ROW, day, is_closed=False))
    next_at = calendar.midnight_after(day)
    board = DailyView(
        day, daily.RULES, daily.LIMIT, "playing", guesses, None, 3, 9, next_at, None, None, START
    )
    return [
        board,
        DailyPage([board], None),
        DailyGuessResult(guesses[0].black, guesses[0].white, False, board),
    ]
