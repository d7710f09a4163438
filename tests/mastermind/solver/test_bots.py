import random
import subprocess
import sys
from statistics import mean

import pytest

from mastermind.pegs import Answer, Clue, score
from mastermind.rule_sets import RULE_SETS
from mastermind.solver.book import book_for
from mastermind.solver.bots import LEVELS, strategy
from tests.mastermind.solver.boards import OPTIMA, board, play
from tests.support.rows import all_codes, fitting_codes, row


def total_guesses(choose, clues, codes):
    """Plays all the codes at once, asking once for each position that they share."""
    guess = choose(clues)
    parts = {}
    for code in codes:
        if code != guess:
            parts.setdefault(score(code, guess), []).append(code)
    later = (total_guesses(choose, [*clues, Clue(guess, answer)], part) for answer, part in parts.items())
    return len(codes) + sum(later)


def slips(clues):
    return sum(any(score(c.pegs, old.pegs) != old.answer for old in clues[:n]) for n, c in enumerate(clues))


@pytest.mark.parametrize(("rules", "optimum"), OPTIMA.items())
def test_the_perfect_bot_reaches_the_optimum_though_rebuilt_for_every_guess(rules, optimum):
    rng = random.Random(5)
    total = total_guesses(lambda clues: strategy("perfect", rules, rng)(clues), [], all_codes(rules))
    assert total == optimum


@pytest.mark.slow
def test_the_stored_super_strategy_cracks_every_code_in_fewer_guesses_than_the_best_published():
    total = total_guesses(strategy("perfect", "super", random.Random(5)), [], all_codes("super"))
    assert total == book_for("super").total < 179_274


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_perfect_bot_varies_its_opening(rules):
    openings = {strategy("perfect", rules, random.Random(seed))([]) for seed in range(50)}
    assert len(openings) > 40
    assert {len(set(pegs)) for pegs in openings} == {len(set(book_for(rules).opening))}


def test_the_perfect_bot_finishes_a_game_that_left_its_strategy():
    strayed = board("GB_P", "RRRR OOOO GGBB")
    assert book_for("advanced").look_up(strayed) is None
    choose = strategy("perfect", "advanced", random.Random(1))
    for secret in fitting_codes("advanced", strayed):
        clues = strayed + play(lambda later: choose(strayed + later), secret)
        assert all(clues[n].pegs in fitting_codes("advanced", clues[:n]) for n in range(3, len(clues)))
        assert len(clues) <= 10


def test_medium_heeds_every_clue_and_easy_does_not():
    rng = random.Random(2)
    secrets = rng.sample(all_codes("classic"), 60)
    easy, medium = ([play(strategy(level, "classic", rng), code) for code in secrets] for level in LEVELS[:2])
    assert sum(map(slips, medium)) == 0
    assert sum(map(slips, easy)) > len(secrets)
    assert mean(map(len, easy)) > mean(map(len, medium)) + 0.5


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("lie", [Answer(0, 0), Answer(2, 1), Answer(3, 1), Answer(3, 0)])
def test_a_bot_that_is_lied_to_keeps_making_new_legal_guesses(level, rules, lie):
    choose = strategy(level, rules, random.Random(3))
    clues = [Clue(row("ROYGB")[: RULE_SETS[rules].holes], lie)]
    while len(clues) < 12:
        clues.append(Clue(choose(clues), lie))
    assert len({clue.pegs for clue in clues}) == 12
    assert not any(RULE_SETS[rules].why_illegal(clue.pegs) for clue in clues)


def test_bots_and_reports_load_without_numpy():
    program = "import sys, mastermind.solver.bots, mastermind.solver.report; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
