import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind.pegs import Answer, Hint, score
from mastermind.rule_sets import RULE_SETS
from mastermind.solver.position import Position
from mastermind.solver.ranking import lower_bounds
from mastermind.solver.scoring import numbered_answers
from mastermind.solver.search import Search, WorkLimitReached
from mastermind.solver.table import Table, table_for, unpack
from tests.mastermind.solver.boards import board
from tests.mastermind.solver.plain import PlainSearch
from tests.support.rows import all_codes, row

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=20)


def reach(rules, clues):
    position = Position.start(rules)
    for clue in clues:
        position = position.outcomes(clue.pegs)[clue]
    return position


def assert_agrees_with_plain_search(table, packed, rows):
    codes = tuple(table.pegs[code] for code in unpack(packed))
    plain = PlainSearch(table.pegs, codes)
    plan = Search(table).solve(packed, rows)
    assert plan.total == plain.best(codes) == plain.after(codes, table.pegs[plan.guess])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_table_scores_as_the_rules_do(rules):
    table = table_for(rules)
    codes, guesses = (
        np.arange(0, len(table.pegs), 7, np.uint16),
        np.arange(0, len(table.pegs), len(table.pegs) // 13),
    )
    answers = numbered_answers(RULE_SETS[rules].holes)
    for guess, numbers in zip(guesses, table.answers(codes.tobytes(), guesses).T, strict=True):
        assert [answers[number] for number in numbers] == [
            score(table.pegs[code], table.pegs[guess]) for code in codes
        ]


def test_a_table_that_keeps_only_a_few_rows_gives_the_same_results():
    small = Table(RULE_SETS["distinct"].codes, cache_bytes=5000)
    assert Search(small).solve(small.everything, ()).total == 1446


def test_bounds_fill_each_level_of_the_tree_in_turn():
    assert lower_bounds(3, 14)[[0, 1, 4, 5, 13, 14]].tolist() == [0, 1, 7, 10, 34, 38]
    assert lower_bounds(13, 15)[[14, 15]].tolist() == [27, 30]


@seeded
@given(st.sampled_from([rules for rules in RULE_SETS if rules != "super"]), st.data())
def test_search_agrees_with_a_plain_one_on_lookalike_codes(rules, data):
    table = table_for(rules)
    centre = data.draw(st.sampled_from(table.pegs))
    answer = data.draw(st.sampled_from([Answer(3, 0), Answer(2, 0), Answer(1, 2)]))
    near = [number for number, code in enumerate(table.pegs) if score(code, centre) == answer]
    chosen = data.draw(
        st.sets(st.sampled_from(near if len(near) >= 4 else range(99)), min_size=4, max_size=7)
    )
    assert_agrees_with_plain_search(table, np.array(sorted(chosen), np.uint16).tobytes(), ())


@pytest.mark.parametrize(
    ("rules", "secret", "guesses", "hint"),
    [
        ("distinct", "BPRO", "ROYG", Hint(1, "blue", 1)),
        ("distinct", "OYGB", "ROYG", Hint(1, "orange", 1)),
        ("classic", "BBPP", "ROYG", None),
        ("classic", "RRRP", "RRRR", Hint(1, "red", 1)),
        ("classic", "RBPB", "OOYG RRRR", Hint(1, "red", 2)),
    ],
)
def test_search_agrees_with_a_plain_one_on_symmetric_positions(rules, secret, guesses, hint, monkeypatch):
    monkeypatch.setattr("mastermind.solver.search.SYMMETRY_FROM", 3)
    position = reach(rules, board(secret, guesses))
    position = position.hinted(hint) if hint else position
    assert_agrees_with_plain_search(position.table, position.codes, position.rows)


@seeded
@given(st.lists(st.sampled_from(all_codes("classic")), min_size=1, max_size=2))
def test_skipping_equivalent_guesses_loses_nothing(guesses):
    position = start = Position.start("classic")
    for guess in guesses:
        outcomes = (outcome for outcome in position.outcomes(guess).values() if outcome.count <= 110)
        position = max(outcomes, key=lambda outcome: outcome.count)
    # These rows have no symmetry, and further rows cannot bring any back.
    lopsided = (row("RROY"), row("GBOP"), row("RGBB"))
    assert start.table.representative_guesses(lopsided).all()
    with_symmetry = Search(start.table).solve(position.codes, position.rows)
    assert with_symmetry.total == Search(start.table).solve(position.codes, lopsided).total


@pytest.mark.parametrize(
    ("black", "white", "codes", "total"), [(0, 2, 84, 273), (0, 3, 88, 279), (1, 2, 72, 225), (2, 2, 6, 15)]
)
def test_known_positions_after_a_distinct_opening(black, white, codes, total):
    outcomes = Position.start("distinct").outcomes(row("ROYG"))
    (position,) = (outcomes[clue] for clue in outcomes if clue.answer == Answer(black, white))
    assert position.count == codes
    assert Search(position.table).solve(position.codes, position.rows).total == total


def test_a_search_that_ran_out_of_work_can_go_on():
    table = table_for("distinct")
    search = Search(table)
    search.work_limit = 100
    with pytest.raises(WorkLimitReached):
        search.solve(table.everything, ())
    search.work_limit = 10**6
    assert search.solve(table.everything, ()).total == 1446
