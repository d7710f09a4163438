"""The daily code: one board a day, the same for everyone, by the date in UTC."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import Literal

from mastermind.instants import DAY, to_datetime
from mastermind.pegs import HOLES, Clue, Pegs, Rules, require_legal, score
from mastermind.refusal import Refusal

DailyStatus = Literal["playing", "cracked", "failed"]
Clues = tuple[Clue, ...]

RULES: Rules = "classic"
LIMIT = 8
_ONE_DAY = timedelta(days=1)


def date_at(now: int) -> date:
    return to_datetime(now).date()


def next_at(now: int) -> int:
    return (now // DAY + 1) * DAY


def is_closed(day: date, today: date) -> bool:
    """A board that was begun on its own date may be finished on the next, and no later."""
    return today - day > _ONE_DAY


def status_of(clues: Clues, day: date, today: date) -> DailyStatus:
    if clues and clues[-1].answer.cracks:
        return "cracked"
    return "failed" if len(clues) == LIMIT or is_closed(day, today) else "playing"


def guess(clues: Clues, secret: Pegs, number: int, pegs: Pegs, day: date, today: date) -> Clues:
    """The board after a guess. Repeating a recorded one changes nothing."""
    require_legal(RULES, pegs)
    if number <= len(clues):
        if clues[number - 1].pegs != pegs:
            raise Refusal("conflict", f"Guess {number} was made with other pegs.")
        return clues
    if (status := status_of(clues, day, today)) != "playing":
        raise Refusal("wrong_status", f"Your board of {day} is over: you {status} it.")
    if number > len(clues) + 1:
        raise Refusal("conflict", f"The next guess is number {len(clues) + 1}, not {number}.")
    return (*clues, Clue(pegs, score(secret, pegs)))


def streaks(cracked: Collection[date], today: date, failed_today: bool) -> tuple[int, int]:
    """The present streak and the best. Yesterday's streak stands until today's code is failed or missed."""
    ending_on: dict[date, int] = {}
    for day in sorted(cracked):
        ending_on[day] = ending_on.get(day - _ONE_DAY, 0) + 1
    present = 0 if failed_today else ending_on.get(today) or ending_on.get(today - _ONE_DAY, 0)
    return present, max(ending_on.values(), default=0)


def share_text(clues: Clues, day: date) -> str:
    """A finished board's answers alone, which say nothing of the code without the guesses."""
    answers = [clue.answer for clue in clues]
    rows = (
        ("⚫" * answer.black + "⚪" * answer.white).ljust(HOLES, "\N{HEAVY MINUS SIGN}") for answer in answers
    )
    return "\n".join((f"Mastermind {day} {len(clues) if answers[-1].cracks else 'X'}/{LIMIT}", *rows))
