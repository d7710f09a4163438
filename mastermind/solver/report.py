"""The types of a review. They are kept apart from the solver so that importing them does not load NumPy."""

from dataclasses import dataclass
from typing import Literal

from mastermind.pegs import Pegs

Grade = Literal["best", "good", "inaccuracy", "mistake"]


@dataclass(frozen=True, slots=True)
class GuessReview:
    """One guess, beside the best that could have been made in its place.

    `codes_before` and `codes_after` count the codes that were still possible. `contradicts` lists the
    earlier guesses whose answers prove that this one cannot be the code. `expected_guesses` is the mean
    number of guesses still needed, this one included, if the rest is played perfectly;
    `best_expected_guesses` is the same for `best_pegs`. `exact` is false where these two are estimates.

    `grade` follows the difference between them: `best` for none, `good` up to 0.1 of a guess,
    `inaccuracy` up to 0.3, and `mistake` beyond.
    """

    number: int
    pegs: Pegs
    codes_before: int
    codes_after: int
    contradicts: tuple[int, ...]
    expected_guesses: float
    best_pegs: Pegs
    best_expected_guesses: float
    exact: bool
    grade: Grade


@dataclass(frozen=True, slots=True)
class Review:
    """A board's guesses, and its result split into skill and luck. Every figure is in guesses.

    `par` is what perfect play needs on average from an empty board, and `remaining` what it would still
    need after the last guess (0 once cracked). `skill` is 0 for perfect play and falls by what each guess
    gave away. `luck` is what the answers saved, compared with average answers, and `hint_gain` is what a
    hint saved. So: number of guesses + remaining = par - skill - luck - hint_gain.

    `exact` is false if any of these rests on an estimate. It always is under a rule set that is not `proven`
    in `GET /rules`, where the best strategy that was found stands in for perfect play.
    """

    guesses: tuple[GuessReview, ...]
    par: float
    skill: float
    luck: float
    hint_gain: float
    remaining: float
    exact: bool
