from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from mastermind.rating.pairing import Seeker, pair_up, window

NOW = 100_000


def pairs(*waiting, blocked=()):
    """Takes a rating and the seconds waited for each of a, b, c and so on."""
    seekers = [
        Seeker(name, "classic", r, NOW - s * 1000) for name, (r, s) in zip("abcdef", waiting, strict=False)
    ]
    return [one.player + other.player for one, other in pair_up(seekers, set(map(frozenset, blocked)), NOW)]


def test_the_nearest_are_paired_first_and_then_those_around_them():
    assert pairs((1000, 13), (1400, 12), (1410, 11), (1900, 10)) == ["bc", "ad"]


def test_among_equals_the_latest_is_left_and_the_earliest_hosts():
    assert pairs((1500, 0), (1500, 1), (1500, 2)) == ["cb"]


def test_the_window_widens_with_the_longer_wait():
    assert [pairs((1500, waited), (1800, 0)) for waited in (0, 3, 4)] == [[], [], ["ab"]]
    assert [pairs((0, waited), (4000, 0)) for waited in (9, 10)] == [[], ["ab"]]


def test_a_block_passes_over_the_nearest():
    assert pairs((1500, 3), (1501, 2), (1560, 1), blocked=["ab", "bc"]) == ["ac"]


@given(
    st.lists(
        st.tuples(st.sampled_from(["classic", "distinct"]), st.integers(1000, 2000), st.integers(0, 12_000)),
        max_size=12,
    ),
    st.sets(st.frozensets(st.integers(0, 11).map(str), min_size=2, max_size=2)),
)
def test_nobody_is_paired_twice_and_no_nearer_pair_is_passed_over(tickets, blocked):
    seekers = [
        Seeker(str(n), rules, rating, NOW - waited) for n, (rules, rating, waited) in enumerate(tickets)
    ]
    made = pair_up(seekers, blocked, NOW)
    assert made == pair_up(reversed(seekers), blocked, NOW)
    gaps = {seeker: abs(pair[0].rating - pair[1].rating) for pair in made for seeker in pair}
    assert len(gaps) == 2 * len(made)
    for one, other in combinations(seekers, 2):
        gap = abs(one.rating - other.rating)
        may_meet = one.rules == other.rules and frozenset((one.player, other.player)) not in blocked
        if may_meet and gap <= window(NOW - min(one.since, other.since)):
            assert any(gaps[seeker] <= gap for seeker in (one, other) if seeker in gaps)
        else:
            assert {one, other} not in map(set, made)


def test_two_who_have_met_often_are_paired_last_and_only_after_both_have_waited():
    def made(*waits):
        seekers = [
            Seeker(name, "classic", 1500 + n * n, NOW - s * 1000)
            for n, (name, s) in enumerate(zip("abc", waits, strict=False))
        ]
        return [one.player + other.player for one, other in pair_up(seekers, set(), NOW, {frozenset("ab")})]

    assert [made(30, 9), made(30, 10), made(30, 20, 0)] == [[], ["ab"], ["bc"]]
