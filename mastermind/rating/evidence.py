"""Adding up evidence against a player, game by game."""

from collections.abc import Iterable


def first_run(weights: Iterable[float], threshold: float) -> range | None:
    """The indexes of the first run of weights that adds up to the threshold.

    The sum never falls below 0 (Page's CUSUM), so a long honest past cannot hide recent cheating.
    """
    total, first = 0.0, 0
    for place, weight in enumerate(weights):
        total += weight
        if total >= threshold:
            return range(first, place + 1)
        if total <= 0:
            total, first = 0.0, place + 1
    return None
