from core.schemas.examples import ROW, START
from games.daily.api import DailyGuessResult, DailyPage
from games.daily.projection import DailyView
from games.projection import show_guesses
from mastermind import daily
from mastermind.boards import LoneBoard
from mastermind.days import Calendar


def replies() -> list[object]:
    calendar = Calendar()
    day = calendar.today(START)
    guesses = show_guesses(LoneBoard(("red", "red", "pink", "orange"), daily.LIMIT).guess(1, ROW).clues)
    next_at = calendar.midnight_after(day)
    board = DailyView(
        day, daily.RULES, daily.LIMIT, "playing", guesses, None, 3, 9, next_at, None, None, START
    )
    return [
        board,
        DailyPage([board], None),
        DailyGuessResult(guesses[0].black, guesses[0].white, False, board),
    ]
