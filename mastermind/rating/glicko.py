"""Mark Glickman's Glicko-2, with each game as a rating period, and each whole day away as an empty one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, floor, log, pi, sqrt

from mastermind.instants import DAY

LEAST_DEVIATION, MOST_DEVIATION = 45.0, 350.0
SETTLED_DEVIATION = 110
TAU = 0.5
WIN, DRAW, LOSS = 1.0, 0.5, 0.0
_SCALE = 400 / log(10)  # Rating points in one unit of the formulas.
_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Strength:
    """What is known of a player. The defaults are a newcomer's."""

    rating: float = 1500.0
    deviation: float = MOST_DEVIATION
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        # As rounded, so that a reply never shows a provisional 110.
        return round(self.deviation) > SETTLED_DEVIATION


def rate(player: Strength, games: Sequence[tuple[Strength, float]]) -> Strength:
    """A player's strength after one period. It takes at least one game: an opponent, and the score."""
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(weight * (opponent.rating - player.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    doubt = (player.deviation / _SCALE) ** 2
    volatility = _next_volatility(player.volatility, doubt + 1 / information, surprise / information)
    doubt = 1 / (1 / (doubt + volatility**2) + information)
    return Strength(player.rating + _SCALE * doubt * surprise, _bounded(_SCALE * sqrt(doubt)), volatility)


def after_absence(player: Strength, milliseconds: int) -> Strength:
    days = max(0, milliseconds // DAY)
    return replace(player, deviation=_bounded(sqrt(player.deviation**2 + days * _daily_growth(player))))


def stays_settled_for(player: Strength) -> int:
    """How long an absence, in milliseconds, makes this rating provisional. 0 if it is provisional already."""
    if player.provisional:
        return 0
    headroom = (SETTLED_DEVIATION + 0.5) ** 2 - player.deviation**2
    return (floor(headroom / _daily_growth(player)) + 1) * DAY


def _daily_growth(player: Strength) -> float:
    return (_SCALE * player.volatility) ** 2


def _bounded(deviation: float) -> float:
    return min(max(deviation, LEAST_DEVIATION), MOST_DEVIATION)


def _next_volatility(volatility: float, variance: float, improvement: float) -> float:
    """The likeliest volatility, as a root in its log-square that the Illinois method closes in on."""
    start = log(volatility**2)

    def slope(x: float) -> float:
        spread = variance + exp(x)
        return exp(x) * (improvement**2 - spread) / (2 * spread**2) - (x - start) / TAU**2

    if improvement**2 > variance:
        latest = log(improvement**2 - variance)
    else:
        latest = start - TAU
        while slope(latest) < 0:
            latest -= TAU
    kept, at_kept, at_latest = start, slope(start), slope(latest)
    while abs(latest - kept) > _TOLERANCE:
        trial = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        if (at_trial := slope(trial)) * at_latest <= 0:
            kept, at_kept = latest, at_latest
        else:
            at_kept /= 2
        latest, at_latest = trial, at_trial
    return exp(kept / 2)
