"""Calibrates the solver detector on simulated players: `python -m tests.load.detector [RULES ...]`.

A board does not depend on the one before, so each kind of player draws boards from one reviewed pool.
"""

import random
import sys
from collections import defaultdict
from statistics import mean, median

from mastermind.rating.solvers import band_of
from mastermind.rule_sets import RATED_RULES
from tests.mastermind.rating.simulation import boards_until_flagged, reviewed_board

PLAYERS, BOARDS = 10_000, 200
POOL = {"distinct": 1500, "classic": 600, "advanced": 200}
# A level, and how many first guesses are the perfect bot's.
KINDS = [("perfect", 0), ("medium", 0), ("medium", 1), ("medium", 2), ("easy", 0), ("easy", 1)]


def best_guess_rates(rules, reviews):
    found = defaultdict(list)
    for guess in (guess for review in reviews for guess in review.guesses):
        if band := band_of(rules, guess):
            found[band].append(guess.grade == "best")
    return ", ".join(f"{band}+ codes {mean(found[band]):.2f}" for band in sorted(found))


def describe(flagged):
    if not flagged:
        return f"0 of {PLAYERS:,} flagged"
    after = f"after {median(flagged):.0f} boards (at most {max(flagged)})"
    return f"{len(flagged):,} of {PLAYERS:,} flagged, {after}"


def calibrate(rules):
    rng, pools = random.Random(rules), {}
    for level, learned in KINDS:
        pool = pools[level, learned] = [
            reviewed_board(rules, level, learned, rng) for _ in range(POOL[rules])
        ]
        flagged = boards_until_flagged(rules, pool, PLAYERS, BOARDS, rng)
        rates = best_guess_rates(rules, pool)
        print(f"{rules}, {level}, {learned} learned: {describe(flagged)}. Best guesses: {rates}", flush=True)
    for every in (2, 4):
        mixed = pools["perfect", 0] + pools["medium", 1] * (every - 1)
        flagged = boards_until_flagged(rules, mixed, PLAYERS, BOARDS, rng)
        print(f"{rules}, a solver on one board in {every}: {describe(flagged)}", flush=True)


def main(rule_sets=RATED_RULES):
    for rules in rule_sets:
        calibrate(rules)


if __name__ == "__main__":
    main(sys.argv[1:] or RATED_RULES)
