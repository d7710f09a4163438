"""The daily code: one for each date, the same for everyone. A player's dates follow their own time zone."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal

from mastermind.boards import Clues, LoneBoard
from mastermind.days import ONE_DAY, Calendar
from mastermind.instants import DAY
from mastermind.pegs import Pegs
from mastermind.rule_sets import RULE_SETS, Rules

DailyStatus = Literal["playing", "cracked", "failed"]

RULES: Rules = "classic"
LIMIT = 8


@dataclass(frozen=True, slots=True)
class Attempt:
    """What a streak needs to know of a board. `begun_late` means begun after its date had ended."""

    status: DailyStatus
    begun_late: bool


def closing_time(day: date, calendar: Calendar) -> int:
    """The deadline for finishing a board that is begun now: the end of the day after its date."""
    next_day_ends = calendar.midnight_after(day + ONE_DAY)
    return max(next_day_ends, calendar.fixed_ends[day] + DAY) if day in calendar.fixed_ends else next_day_ends


def skipped_dates(attempts: Mapping[date, Attempt], calendar: Calendar, now: int) -> list[date]:
    """Dates that the player skipped by moving to a zone further east, and may still play to keep a streak."""
    skipped: list[date] = []
    for day in sorted(calendar.fixed_ends.keys() - attempts.keys()):
        before = attempts.get(day - ONE_DAY)
        has_streak = before.status != "failed" if before else day - ONE_DAY in skipped
        if has_streak and not calendar.has_ended(day, now):
            skipped.append(day)
    return skipped


def guess(board: LoneBoard, number: int, pegs: Pegs, ran_out_of_time: bool) -> LoneBoard:
    RULE_SETS[RULES].require_legal(pegs)
    return board.guess(number, pegs, "This board is over: its time ran out." if ran_out_of_time else None)


def status_of(board: LoneBoard) -> DailyStatus:
    if board.cracked:
        return "cracked"
    return "failed" if board.ended else "playing"


def streaks(attempts: Mapping[date, Attempt], calendar: Calendar, now: int) -> tuple[int, int]:
    """The current streak and the longest. A streak lasts until the next date's code is failed or missed."""
    ending_on: dict[date, int] = {}
    for day, attempt in sorted(attempts.items()):
        if attempt.status == "cracked":
            # A player can move west to play a date that they missed, but that starts a new streak.
            ending_on[day] = 1 + (0 if attempt.begun_late else ending_on.get(day - ONE_DAY, 0))
    if not ending_on:
        return 0, 0
    last = max(ending_on)
    has_failed = any(day > last and attempt.status == "failed" for day, attempt in attempts.items())
    is_over = has_failed or calendar.has_ended(last + ONE_DAY, now)
    return 0 if is_over else ending_on[last], max(ending_on.values())


def share_text(clues: Clues, day: date) -> str:
    """Shows a finished board's answers but not its guesses, so it does not give the code away."""
    answers, holes = [clue.answer for clue in clues], RULE_SETS[RULES].holes
    rows = (
        ("⚫" * answer.black + "⚪" * answer.white).ljust(holes, "\N{HEAVY MINUS SIGN}") for answer in answers
    )
    return "\n".join((f"Mastermind {day} {len(clues) if clues[-1].cracks else 'X'}/{LIMIT}", *rows))
