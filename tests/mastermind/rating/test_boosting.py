import pytest

from mastermind.pegs import Clue, score
from mastermind.rating.effort import effort_of
from tests.mastermind.rating import society
from tests.support.rows import row

CODE = row("ROYG")


def board(*rows):
    return [Clue(row(letters), score(CODE, row(letters))) for letters in rows]


EARNEST, BLIND = ("BPRO", "ROGY", "RGOY", "ROYG"), ("BPRO", "PBOR", "BPRY", "PBYG")


@pytest.mark.parametrize(
    ("own", "rival", "at_fault", "effort"),
    [
        (EARNEST, BLIND, False, "tried"),
        (BLIND, EARNEST, False, "threw"),
        (BLIND[:2], EARNEST[2:], False, "tried"),
        ((), EARNEST, True, "absent"),
        (EARNEST[:1], EARNEST, True, "gave_up"),
        (EARNEST[:3], BLIND, True, "gave_up"),
        (BLIND[:3], EARNEST, True, "gave_up"),
        (EARNEST[:3], EARNEST, True, "tried"),
    ],
)
def test_effort(own, rival, at_fault, effort):
    assert effort_of(board(*own), board(*rival), at_fault) == effort


@pytest.mark.parametrize(
    "cheats",
    [
        lambda seed: society.pair_by_turns(seed),
        lambda seed: society.fed_by_new_players(seed, quits=1, quits_after=(0,)),
        lambda seed: society.fed_by_new_players(seed, quits=1, quits_after=(1,)),
        lambda seed: society.fed_by_new_players(seed, level="blind"),
        lambda seed: society.ring(seed, days=10),
    ],
    ids=["two by turns", "feeders abort", "feeders resign", "feeders throw", "a ring"],
)
def test_the_cheap_ways_are_flagged_and_never_listed(cheats):
    people = [person for seed in range(5) for person in cheats(seed)]
    assert {(bool(person.flagged_after), person.was_listed) for person in people} == {(True, False)}


@pytest.mark.slow
@pytest.mark.parametrize(("size", "servers"), [(10, 100), (1000, 1)])
def test_at_most_one_honest_player_in_a_thousand_is_flagged(size, servers):
    people = [person for seed in range(servers) for person in society.honest_server(size, seed, days=15)]
    assert sum(bool(person.flagged_after) for person in people) <= 1
    assert sum(person.was_listed for person in people) > 900
