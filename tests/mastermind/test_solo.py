from random import Random

import pytest

from mastermind import solo
from mastermind.refusal import Refusal
from tests.support.rows import fitting_codes, row

SECRET = row("ROYG")


def at_stage(number, total=0, rules="distinct"):
    stages = [solo.Stage(SECRET, limit, stage=n) for n, limit in enumerate(solo.STAGE_LIMITS[:number], 1)]
    return solo.Run(rules, tuple(stages), total=total)


def play(run, pegs):
    return solo.guess(run, run.current.stage, len(run.current.clues) + 1, pegs, Random(0))


def miss(run):
    """A wrong guess that keeps the hint."""
    spoiled = run.current.hint.hole % 4 if run.current.hint else 0
    return play(run, tuple("pink" if hole == spoiled else color for hole, color in enumerate(SECRET)))


@pytest.mark.parametrize(
    ("before", "stage", "cracked_on", "hinted", "after"),
    [
        (0, 1, 5, False, 7000),
        (0, 1, 5, True, 5000),
        (0, 1, 11, False, 1000),
        (0, 1, 12, False, 500),
        (1000, 2, 11, True, 0),
        (7000, 2, 11, True, 5500),
    ],
)
def test_scores(before, stage, cracked_on, hinted, after):
    run = at_stage(stage, before)
    if hinted:
        run = solo.take_hint(run, stage, Random(0))
    for _ in range(cracked_on - 1):
        run = miss(run)
    run = play(run, SECRET)
    assert (run.total, run.status, run.current.stage) == (after, "playing", stage + 1)


def test_a_hint_on_a_stage_never_cracked_is_free():
    run = solo.take_hint(at_stage(2, 7000), 2, Random(0))
    for _ in range(11):
        run = miss(run)
    assert (run.total, run.status) == (7000, "lost")


def test_the_tenth_crack_wins():
    run = play(at_stage(10), SECRET)
    assert (run.status, run.current.stage, run.total) == ("won", 10, 5000)


@pytest.mark.parametrize("seed", range(10))
def test_a_hint_avoids_holes_that_the_clues_have_settled(seed):
    run = play(play(at_stage(1, rules="classic"), row("ROYB")), row("ROYP"))
    run = play(run, row("ROYY"))
    codes = fitting_codes("classic", run.current.clues)
    hint = solo.take_hint(run, 1, Random(seed)).current.hint
    assert len({code[0] for code in codes}) == 1
    assert len({code[hint.hole - 1] for code in codes}) > 1
    assert hint.color == SECRET[hint.hole - 1]


def test_a_hint_is_given_even_when_the_clues_settle_everything():
    run = at_stage(1)
    for letters in ("ROYB", "ROBG", "RBYG", "BOYG"):
        run = play(run, row(letters))
    assert fitting_codes("distinct", run.current.clues) == [SECRET]
    hint = solo.take_hint(run, 1, Random(0)).current.hint
    assert hint.color == SECRET[hint.hole - 1]


def test_a_guess_from_before_the_hint_can_still_be_retried():
    run = solo.take_hint(play(at_stage(1), row("OYGR")), 1, Random(0))
    assert solo.guess(run, 1, 1, row("OYGR"), Random(0)) == run
    with pytest.raises(Refusal) as refused:
        play(run, row("OYGR"))
    assert refused.value.code == "hint_locked"
