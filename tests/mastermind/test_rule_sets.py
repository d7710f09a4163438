from collections import Counter
from itertools import product
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind.pegs import COLORS, SYMBOLS, Clue, score
from mastermind.rule_sets import RULE_SETS, Rules
from tests.support.rows import all_codes, row


def test_every_name_has_a_rule_set_and_every_colour_its_own_symbol():
    assert tuple(RULE_SETS) == get_args(Rules)
    assert len(set(SYMBOLS.values())) == len(COLORS)


@pytest.mark.parametrize("rule_set", RULE_SETS.values(), ids=RULE_SETS)
def test_the_codes_are_the_legal_rows_in_order(rule_set):
    rows = product(rule_set.colors, repeat=rule_set.holes)
    legal = [pegs for pegs in rows if rule_set.why_illegal(pegs) is None]
    assert list(rule_set.codes) == legal
    for place in (0, 1, len(legal) // 3, len(legal) - 1):
        assert (rule_set.codes.nth(place), rule_set.codes.index(legal[place])) == (legal[place], place)


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_fitting_codes_agree_with_scoring_each_one(rules, chance):
    codes = all_codes(rules)
    guesses = chance.sample(codes, chance.randint(0, 3))
    clues = [Clue(pegs, score(chance.choice(codes), pegs)) for pegs in guesses]
    fitting = [code for code in codes if all(score(code, clue.pegs) == clue.answer for clue in clues)]
    found = RULE_SETS[rules].codes.fitting(clues)
    assert (list(found), len(found), bool(found)) == (fitting, len(fitting), bool(fitting))
    assert set(found.colors_in(1)) == {code[1] for code in fitting}
    assert list(found.without([*fitting[:2], *guesses])) == [
        code for code in fitting[2:] if code not in guesses
    ]


@pytest.mark.parametrize("rule_set", RULE_SETS.values(), ids=RULE_SETS)
def test_a_drawn_code_may_have_any_colour_in_any_hole(rule_set):
    chance = Random(1)
    drawn = [rule_set.codes.draw(chance) for _ in range(100 * len(rule_set.colors))]
    assert all(code in rule_set.codes for code in drawn)
    counts = Counter(peg for code in drawn for peg in enumerate(code))
    assert len(counts) == rule_set.holes * len(rule_set.colors)
    assert 65 < min(counts.values()) < max(counts.values()) < 135


@pytest.mark.parametrize(
    ("rules", "pegs", "reason"),
    [
        ("distinct", "ROYR", "red is used more than once, which distinct rules forbid."),
        ("bulls", "CEEO", "grey is used more than once, which bulls rules forbid."),
        ("classic", "ROY_", "blank is not a colour under classic rules."),
        ("advanced", "ROYU", "purple is not a colour under advanced rules."),
        ("super", "ROYUC", "cyan is not a colour under super rules."),
        ("bulls", "ROY_", "blank is not a colour under bulls rules."),
        ("kids", "ROYG", "A row needs 3 pegs under kids rules, not 4."),
        ("super", "ROYG", "A row needs 5 pegs under super rules, not 4."),
        ("eight", "", "A row needs 4 pegs under eight rules, not 0."),
    ],
)
def test_an_illegal_row_is_refused_in_words_that_name_the_rule_set(rules, pegs, reason):
    assert RULE_SETS[rules].why_illegal(row(pegs)).startswith(reason)
    assert row(pegs) not in RULE_SETS[rules].codes
