import limits
import pytest

from core import rate_limits
from core.rate_limits import DeferredCounts

RATE = limits.parse("100/minute")


def dues(uses, costs, who="ann", limit="reads", rate=RATE, now=0):
    return [uses.due(limit, rate, who, cost, now) for cost in costs]


@pytest.mark.parametrize(
    ("costs", "counted"),
    [([1] * 7, [0, 0, 0, 0, 5, 1, 1]), ([1, 30, 2], [0, 31, 2]), ([5, 1], [5, 1])],
)
def test_what_was_held_back_is_counted_once_use_is_no_longer_light(costs, counted):
    assert dues(DeferredCounts(), costs) == counted


def test_a_small_rate_holds_nothing_back():
    assert dues(DeferredCounts(), [1, 1], rate=limits.parse("24/minute")) == [1, 1]


def test_each_player_and_limit_has_a_window_of_its_own():
    uses = DeferredCounts()
    assert dues(uses, [4], now=30) == [0]
    assert dues(uses, [1], who="bob", now=31) == dues(uses, [1], limit="frames", now=31) == [0]
    assert dues(uses, [1], now=89) == [5]
    assert dues(uses, [4, 1], now=90) == [0, 5]


def test_only_so_many_players_are_remembered(monkeypatch):
    monkeypatch.setattr(rate_limits, "_MOST_DEFERRED", 2)
    uses = DeferredCounts()
    dues(uses, [4])
    dues(uses, [1], who="bob")
    assert dues(uses, [1]) == [0]
