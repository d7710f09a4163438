"""Ranks guesses without searching: a lower bound on each one's total, and an estimate to order them by."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mastermind.pegs import COLORS, HOLES
from mastermind.solver.table import ANSWERS, CODE_BYTES, CRACK, Codes, Indices, Table, unpack

_SIZES = np.arange(len(COLORS) ** HOLES + 1)
# The typical total for each number of codes, fitted to solved positions. It guides the search, but an exact
# result does not depend on it.
_TYPICAL = np.maximum(2 * _SIZES - 1, _SIZES * (1 + 0.47 * np.log(_SIZES.clip(1))))
# In whole hundredths, so that sums and ties come out the same on every machine.
_TYPICAL_HUNDREDTHS = np.rint(100 * _TYPICAL).astype(np.intp)
TYPICAL_TOTAL: list[float] = (_TYPICAL_HUNDREDTHS / 100).tolist()


@cache
def lower_bounds(branches: int) -> Indices:
    """The lowest possible total for each number of codes, if no guess leaves more than `branches` parts.

    The first guess cracks at most one code, the second `branches`, the third `branches` squared, and so on.
    """
    bounds = np.zeros_like(_SIZES)
    cracked, level = 0, 1
    while cracked < _SIZES[-1]:
        bounds += (_SIZES - cracked).clip(0)
        cracked, level = cracked + level, level * max(branches, 2)
    return bounds


def answer_masks(table: Table, codes: Codes) -> NDArray[np.uint16]:
    """For each guess, a bit mask of the answers that these codes can give it."""
    masks: NDArray[np.uint16] = np.bitwise_or.reduce(table.masks.take(unpack(codes), axis=0), axis=0)
    return masks


class Shortlist:
    """The guesses whose lower bound is below a limit, the most promising first."""

    def __init__(self, table: Table, codes: Codes, limit: int, allowed: NDArray[np.bool_] | None) -> None:
        self._members = unpack(codes)
        count = len(self._members)
        masks = answer_masks(table, codes)
        # Drops guesses that cannot beat the limit (see `Search._bound`), and those that rule out no code.
        hopeful = np.bitwise_count(masks) > max(3 * count - limit, 1)
        guesses = np.flatnonzero(hopeful if allowed is None else hopeful & allowed)
        answers = np.ascontiguousarray(table.answers.take(self._members, axis=0).take(guesses, axis=1).T)
        # If two guesses get the same answer from every code, only the first is kept.
        firsts = np.unique(answers.view(f"V{count}").ravel(), return_index=True)[1]
        self._guesses, self._answers = guesses[firsts], answers[firsts]
        self._sizes = _part_sizes(self._answers)
        branches = int(np.bitwise_count(masks & ((1 << CRACK) - 1)).max())
        self._bounds = count + lower_bounds(branches)[self._sizes].sum(axis=1)
        order = np.lexsort((self._guesses, _TYPICAL_HUNDREDTHS[self._sizes].sum(axis=1)))
        self._order = order[self._bounds[order] < limit]
        self.cells = count * len(guesses)

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        """Each guess, its lower bound, and the index to pass to `parts`."""
        order = self._order
        return zip(self._guesses[order].tolist(), self._bounds[order].tolist(), order.tolist(), strict=True)

    def parts(self, place: int) -> list[Codes]:
        """The parts that a guess leaves if it does not crack the code, the largest first."""
        grouped = self._members[self._answers[place].argsort(kind="stable")].tobytes()
        ends = (self._sizes[place].cumsum() * CODE_BYTES).tolist()
        parts = [grouped[start:end] for start, end in pairwise((0, *ends)) if start < end]
        return sorted(parts, key=len, reverse=True)


def _part_sizes(answers: NDArray[np.uint8]) -> Indices:
    bins = answers + np.arange(len(answers))[:, None] * len(ANSWERS)
    sizes = np.bincount(bins.ravel(), minlength=len(answers) * len(ANSWERS))
    return sizes.reshape(-1, len(ANSWERS))[:, :CRACK]
