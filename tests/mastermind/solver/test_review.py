import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from mastermind.pegs import Answer, Clue, Hint, score
from mastermind.rule_sets import RULE_SETS
from mastermind.solver.book import book_for
from mastermind.solver.bots import strategy
from mastermind.solver.report import Review
from mastermind.solver.review import grade, review_board
from tests.mastermind.solver.boards import OPTIMA, board, play
from tests.mastermind.solver.plain import PlainSearch
from tests.support.rows import all_codes, fitting_codes, row

TOTALS = OPTIMA | {"super": book_for("super").total}
PAR = {rules: total / len(all_codes(rules)) for rules, total in TOTALS.items()}


@st.composite
def boards(draw, rules):
    secret = draw(st.sampled_from(all_codes(rules)))
    length, hole = draw(st.integers(0, 12)), draw(st.integers(1, len(secret)))
    hint = draw(st.none() | st.builds(Hint, st.just(hole), st.just(secret[hole - 1]), st.integers(0, length)))
    guesses = []
    for made in range(length):
        allowed = RULE_SETS[rules].codes.without([secret])
        if hint and made >= hint.after:
            allowed = allowed.having(hole - 1, hint.color)
        guesses.append(allowed.nth(draw(st.integers(0, len(allowed) - 1))))
    guesses += [secret] * draw(st.booleans())
    return [Clue(guess, score(secret, guess)) for guess in guesses], hint


def obeys(pegs, hint, made):
    return hint is None or made < hint.after or pegs[hint.hole - 1] == hint.color


def assert_adds_up(review):
    spent = len(review.guesses) + review.remaining
    assert spent == pytest.approx(review.par - review.skill - review.luck - review.hint_gain)


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(derandomize=True, database=None, deadline=None, max_examples=10)
@given(st.data())
def test_any_review_is_coherent(rules, data):
    clues, hint = data.draw(boards(rules))
    review = review_board(rules, clues, hint)
    assert_adds_up(review)
    assert review.par == pytest.approx(PAR[rules])
    assert review.skill == pytest.approx(
        sum(g.best_expected_guesses - g.expected_guesses for g in review.guesses)
    )
    codes = all_codes(rules)
    for made, (clue, guess) in enumerate(zip(clues, review.guesses, strict=True)):
        before = [code for code in codes if obeys(code, hint, made)]
        codes = [code for code in before if score(code, clue.pegs) == clue.answer]
        assert (guess.number, guess.pegs) == (made + 1, clue.pegs)
        assert (guess.codes_before, guess.codes_after) == (len(before), len(codes))
        assert bool(guess.contradicts) == (clue.pegs not in before)
        assert 1 <= guess.best_expected_guesses <= guess.expected_guesses
        assert guess.exact or (rules != "distinct" and guess.codes_before > 40)
        assert obeys(guess.best_pegs, hint, made)
        assert not RULE_SETS[rules].why_illegal(guess.best_pegs)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_empty_board_is_all_still_to_play(rules):
    assert review_board(rules, []) == Review((), PAR[rules], 0, 0, 0, PAR[rules], exact=rules != "super")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_perfect_play_is_graded_best_throughout(rules):
    rng = random.Random(4)
    for secret in rng.sample(all_codes(rules), 5):
        review = review_board(rules, play(strategy("perfect", rules, rng), secret))
        assert {(g.grade, g.best_pegs == g.pegs) for g in review.guesses} == {("best", True)}
        assert review.exact == (rules != "super")
        assert all(g.exact for g in review.guesses if rules != "super" or g.codes_before <= 40)
        assert (review.skill, review.remaining) == (0, 0)
        assert review.luck == pytest.approx(PAR[rules] - len(review.guesses))


def test_luck_evens_out_over_the_codes():
    secrets = fitting_codes("distinct", board("ROYB", "ROYG"))
    guesses = [row("ROYG"), row("ROBP")]
    lucks = []
    for secret in secrets:
        clues = [Clue(guess, score(secret, guess)) for guess in guesses]
        lucks.append(review_board("distinct", clues).luck - review_board("distinct", clues[:1]).luck)
    assert min(lucks) < 0 < max(lucks)
    assert sum(lucks) == pytest.approx(0)


@pytest.mark.parametrize(("opening", "total", "name"), [("RROO", 5702, "good"), ("PPPP", 6318, "mistake")])
def test_other_classic_openings_are_valued_exactly(opening, total, name):
    (guess,) = review_board("classic", board("GBRR", opening)).guesses
    assert (guess.expected_guesses, guess.exact, guess.grade) == (total / 1296, True, name)
    assert len(set(guess.best_pegs)) == 3


def test_a_repeated_guess_costs_exactly_one():
    second = review_board("distinct", board("BPRO", "ROYG ROYG")).guesses[1]
    assert (second.codes_before, second.codes_after, second.contradicts) == (84, 84, (1,))
    assert (second.best_expected_guesses, second.expected_guesses) == (273 / 84, 357 / 84)
    assert second.grade == "mistake"


def test_contradicts_names_only_the_rows_that_rule_the_guess_out():
    review = review_board("classic", board("ROYG", "BBBB RRRR PPPP RBOP ROYG"))
    assert [guess.contradicts for guess in review.guesses] == [(), (), (2,), (1, 3), ()]


@pytest.mark.parametrize(
    ("rules", "secret", "guesses", "hint"),
    [
        ("distinct", "RBPO", "ROYG ROBY RPBO", None),
        ("distinct", "BPRO", "ROYG BGOR", Hint(1, "blue", 1)),
        ("advanced", "R_RB", "RROY GGBB PPPP R_OB", Hint(4, "blue", 3)),
        ("kids", "RBB", "ROY GGB PPB", None),
        ("eight", "UNRR", "ROYG BPUN RRBB UPUO", None),
        ("bulls", "CERO", "ROYG BPUN ORCB CROY", None),
        ("super", "UNRRO", "RROOY GGBBP UUNGG NURYY UBORN UURON", None),
        ("super", "UNRRO", "RROOY GGBBP UUNGG UBORN UURYO", Hint(1, "purple", 3)),
    ],
)
def test_the_last_guess_is_valued_as_a_plain_search_would(rules, secret, guesses, hint):
    clues = board(secret, guesses)
    allowed = [code for code in all_codes(rules) if obeys(code, hint, len(clues))]
    codes = tuple(code for code in fitting_codes(rules, clues[:-1]) if code in allowed)
    plain = PlainSearch(allowed, codes)
    last = review_board(rules, clues, hint).guesses[-1]
    assert last.expected_guesses == plain.after(codes, last.pegs) / len(codes)
    assert last.best_expected_guesses == plain.best(codes) / len(codes)
    assert plain.after(codes, last.best_pegs) == plain.best(codes)


def test_a_hint_leaves_earlier_guesses_alone_and_counts_without_a_later_one():
    clues = board("BPRO", "ROYG")
    plain, hinted = review_board("distinct", clues), review_board("distinct", clues, Hint(1, "blue", 1))
    assert hinted.guesses == plain.guesses
    assert hinted.hint_gain == pytest.approx(plain.remaining - hinted.remaining)
    assert hinted.hint_gain > 0
    assert review_board("distinct", clues, Hint(1, "blue", 2)) == plain


def test_estimates_are_flagged_close_and_repeatable(monkeypatch):
    clues = board("_P_O", "RRRR GRRG RGYR OGRG BOYY G_GG")
    first = review_board("advanced", clues)
    assert not first.exact
    assert_adds_up(first)
    with monkeypatch.context() as patch:
        patch.setattr("mastermind.solver.review.WORK_BUDGET", 10**9)
        proven = review_board("advanced", clues)
    assert proven.exact
    for guess, truth in zip(first.guesses, proven.guesses, strict=True):
        error = guess.expected_guesses - truth.expected_guesses
        assert error == 0 if guess.exact else 0 <= error < 0.05
    assert review_board("advanced", clues) == first


def test_nothing_that_rests_on_an_unproven_strategy_is_called_exact():
    review = review_board("super", board("UNRRO", "RROOY GGBBP UUNGG NURYY UNRRO"))
    assert [guess.exact for guess in review.guesses] == [False, False, False, False, True]
    assert not review.exact


@pytest.mark.parametrize(
    ("rules", "secret", "wasted"), [("super", "UNRRO", "GGGGG"), ("eight", "UNRR", "GGGG")]
)
def test_a_repeated_guess_costs_exactly_one_where_totals_are_forecast(monkeypatch, rules, secret, wasted):
    monkeypatch.setattr("mastermind.solver.evaluator._PLANNED_UP_TO", 0)
    other = wasted.replace("G", "B")
    third = review_board(rules, board(secret, f"{wasted} {other} {other}")).guesses[2]
    assert (third.exact, third.grade) == (False, "mistake")
    assert third.expected_guesses - third.best_expected_guesses == pytest.approx(1)


@pytest.mark.parametrize("work_budget", [0, 1000])
def test_whatever_is_called_exact_is_right_however_much_else_is_forecast(monkeypatch, work_budget):
    rng = random.Random(1)
    games = [play(strategy("easy", "classic", rng), code) for code in rng.sample(all_codes("classic"), 60)]
    truths = [review_board("classic", clues) for clues in games]
    monkeypatch.setattr("mastermind.solver.review.WORK_BUDGET", work_budget)
    monkeypatch.setattr("mastermind.solver.evaluator._PLANNED_UP_TO", 0)
    monkeypatch.setattr("mastermind.solver.evaluator._SEARCHED_CELLS", 45 * 1296)
    pairs = [
        pair
        for clues, truth in zip(games, truths, strict=True)
        for pair in zip(review_board("classic", clues).guesses, truth.guesses, strict=True)
    ]
    assert all(truth.exact for _, truth in pairs)
    assert sum(not guess.exact for guess, _ in pairs) > 30
    for guess, truth in pairs:
        if guess.exact:
            assert (guess.expected_guesses, guess.best_expected_guesses) == (
                truth.expected_guesses,
                truth.best_expected_guesses,
            )


def test_a_forecast_guess_is_not_proven_best_by_solving_what_it_leaves():
    third = review_board("eight", board("NUPR", "OOOO PPPP RRYP")).guesses[2]
    assert (third.codes_before, third.exact) == (864, False)


def test_small_positions_are_exact_with_no_budget_at_all(monkeypatch):
    monkeypatch.setattr("mastermind.solver.review.WORK_BUDGET", 0)
    forty = review_board("classic", board("RRYB", "RROY GGGG")).guesses[1]
    more = review_board("classic", board("RRBB", "RROY GGGG")).guesses[1]
    assert (forty.codes_before, forty.exact) == (40, True)
    assert (more.codes_before, more.exact) == (105, False)


@pytest.mark.parametrize(
    ("hundredths", "name"),
    [(0, "best"), (1, "good"), (10, "good"), (11, "inaccuracy"), (30, "inaccuracy"), (31, "mistake")],
)
def test_grade_thresholds(hundredths, name):
    assert grade(Fraction(hundredths, 100)) == name


@pytest.mark.parametrize(
    ("clues", "hint", "reason"),
    [
        ([Clue(row("ROYG"), Answer(0, 0))], None, "No code fits"),
        (board("ROYG", "RRRR"), None, "could not have been guessed"),
        (board("ROYG", "ROYG ROYB"), None, "could not have been guessed"),
        (board("ROYG", "BOYG"), Hint(1, "red", 0), "could not have been guessed"),
        (board("BPRO", "ROYG"), Hint(1, "red", 1), "No hidden code fits"),
    ],
)
def test_an_impossible_board_is_refused(clues, hint, reason):
    with pytest.raises(ValueError, match=reason):
        review_board("distinct", clues, hint)


def test_a_review_survives_json():
    review, adapter = review_board("classic", board("ROYG", "RROO ROYG")), TypeAdapter(Review)
    assert adapter.validate_json(adapter.dump_json(review), strict=True) == review
