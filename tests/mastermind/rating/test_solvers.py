import random
from dataclasses import replace

import pytest

from mastermind.rating.solvers import THRESHOLD, evidence_of_guess, suspect_run
from tests.mastermind.rating.simulation import boards_until_flagged, reviewed_board


def test_an_honest_past_hides_no_run():
    assert suspect_run([-50, 1, -2, THRESHOLD - 1, -1, 2, 5]) == range(3, 6)
    assert suspect_run([THRESHOLD - 1, -1, 1]) is None


def test_only_exactly_solved_hard_positions_past_the_opening_count():
    first = reviewed_board("classic", "perfect", 0, random.Random(1)).guesses[0]
    hard = replace(first, number=3, codes_before=20)
    assert evidence_of_guess("classic", hard) > 0 > evidence_of_guess("classic", replace(hard, grade="good"))
    for change in ({"number": 1}, {"number": 2}, {"codes_before": 5}, {"exact": False}):
        assert evidence_of_guess("classic", replace(hard, **change)) is None


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "pool"), [("distinct", 400), ("classic", 200)])
def test_the_perfect_bot_is_flagged_and_careful_players_are_not(rules, pool):
    rng = random.Random(rules)

    def flagged(level, learned, players, boards):
        reviews = [reviewed_board(rules, level, learned, rng) for _ in range(pool)]
        return len(boards_until_flagged(rules, reviews, players, boards, rng))

    assert flagged("perfect", 0, players=1000, boards=20) == 1000
    for level in ("medium", "easy"):
        assert flagged(level, 1, players=5000, boards=200) <= 5
