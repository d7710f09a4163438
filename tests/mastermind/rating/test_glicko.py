import random
from dataclasses import astuple
from itertools import combinations

import pytest

from mastermind.instants import DAY
from mastermind.rating.glicko import DRAW, LOSS, WIN, Strength, after_absence, rate, stays_settled_for


def test_glickmans_example():
    games = [(Strength(1400, 30), WIN), (Strength(1550, 100), LOSS), (Strength(1700, 300), LOSS)]
    rating, deviation, volatility = astuple(rate(Strength(1500, 200), games))
    assert (round(rating, 2), round(deviation, 2)) == (1464.05, 151.52)
    assert volatility == pytest.approx(0.059996, abs=1e-6)


@pytest.mark.parametrize(("score", "rating"), [(WIN, 1662), (DRAW, 1500), (LOSS, 1338)])
def test_two_newcomers(score, rating):
    after = rate(Strength(), [(Strength(), score)])
    assert (round(after.rating), round(after.deviation), after.provisional) == (rating, 290, True)


def test_the_deviation_keeps_its_bounds_and_an_upset_raises_the_volatility():
    assert rate(Strength(deviation=45), [(Strength(deviation=45), DRAW)] * 50).deviation == 45
    assert rate(Strength(), [(Strength(4000, 45), LOSS)]).deviation == 350
    assert after_absence(Strength(deviation=45), 10_000 * DAY).deviation == 350
    assert after_absence(Strength(deviation=45), -DAY).deviation == 45
    assert rate(Strength(1000, 45), [(Strength(2500, 45), WIN)]).volatility > 0.06


@pytest.mark.parametrize("deviation", [45, 60, 109.9, 110.4])
def test_a_rating_stays_settled_for_just_as_long_as_it_says(deviation):
    player = Strength(deviation=deviation)
    lasts = stays_settled_for(player)
    assert [after_absence(player, away).provisional for away in (lasts - 1, lasts)] == [False, True]


def test_ratings_come_to_order_players_of_known_strength():
    rng, true = random.Random(1), range(900, 2101, 200)
    players = dict.fromkeys(true, Strength())
    for one, other in list(combinations(true, 2)) * 40:
        score = float(rng.random() < 1 / (1 + 10 ** ((other - one) / 400)))
        first, second = players[one], players[other]
        players[one], players[other] = rate(first, [(second, score)]), rate(second, [(first, 1 - score)])
    assert sorted(true, key=lambda each: players[each].rating) == list(true)
    assert not any(player.provisional for player in players.values())
