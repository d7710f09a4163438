"""Tells a solver from a person, by how often a player finds a best guess where that is hard.

Each hard position is evidence: the log of how much likelier its outcome is for a solver than for a
careful player. `python -m tests.load.detector` measures the chances below, and the errors.
"""

from collections.abc import Iterable
from math import log

from mastermind.rating.evidence import first_run
from mastermind.rule_sets import Rules
from mastermind.solver.report import GuessReview, Review

THRESHOLD = 11.5
BOARDS_WEIGHED = 200
_SOLVERS_CHANCE = 0.95  # Not 1, so that one slip does not clear a solver.
# Openings can be learned by heart. Under `distinct` too few hard positions follow the second guess to
# leave that one out, so it counts, and weighs little.
_FIRST_GUESS_WEIGHED: dict[Rules, int] = {"distinct": 2, "classic": 3, "advanced": 3}
# From this many possible codes up, how often a guess that merely fits the clues is a best one.
CHANCES: dict[Rules, dict[int, float]] = {
    "distinct": {6: 0.55, 11: 0.38, 41: 0.65},
    "classic": {6: 0.35, 11: 0.2, 41: 0.12},
    "advanced": {6: 0.35, 11: 0.2, 41: 0.12},
}


def band_of(rules: Rules, guess: GuessReview) -> int | None:
    """The key in `CHANCES` of the position that a guess was made in. None unless it is a hard one."""
    if guess.number < _FIRST_GUESS_WEIGHED[rules] or not guess.exact:
        return None
    return max((least for least in CHANCES[rules] if least <= guess.codes_before), default=None)


def chance_of_best(rules: Rules, guess: GuessReview) -> float | None:
    band = band_of(rules, guess)
    return None if band is None else CHANCES[rules][band]


def evidence_of_guess(rules: Rules, guess: GuessReview) -> float | None:
    """Above 0 suggests a solver, and below 0 a person. None unless the position is a hard one."""
    if (chance := chance_of_best(rules, guess)) is None:
        return None
    return log(_SOLVERS_CHANCE / chance if guess.grade == "best" else (1 - _SOLVERS_CHANCE) / (1 - chance))


def evidence_of_board(rules: Rules, review: Review) -> float:
    return sum(evidence_of_guess(rules, guess) or 0.0 for guess in review.guesses)


def suspect_run(evidence: Iterable[float]) -> range | None:
    """The indexes of the first run of boards whose evidence adds up to the threshold."""
    return first_run(evidence, THRESHOLD)
