"""What one look at a guess tells: a floor under its total, and how promising it is.

A *total* is the number of guesses needed, added up over every code that is still possible.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mastermind.pegs import COLORS, HOLES
from mastermind.solver.table import ANSWERS, CODE_BYTES, CRACK, Codes, Indices, Table, unpack

_SIZES = np.arange(len(COLORS) ** HOLES + 1)
# A curve through the totals of solved positions. It only orders the work: no proof rests on it.
_TYPICAL = np.maximum(2 * _SIZES - 1, _SIZES * (1 + 0.47 * np.log(_SIZES.clip(1))))
# In whole hundredths, so that sums and ties come out the same on every machine.
_TYPICAL_HUNDREDTHS = np.rint(100 * _TYPICAL).astype(np.intp)
TYPICAL_TOTAL: list[float] = (_TYPICAL_HUNDREDTHS / 100).tolist()


@cache
def size_floors(branches: int) -> Indices:
    """The least total for each number of codes, if no guess has more than `branches` answers that miss.

    One code can fall to the first guess, `branches` to the second, their square to the third...
    """
    floors = np.zeros_like(_SIZES)
    cracked, level = 0, 1
    while cracked < _SIZES[-1]:
        floors += (_SIZES - cracked).clip(0)
        cracked, level = cracked + level, level * max(branches, 2)
    return floors


def answer_marks(table: Table, codes: Codes) -> NDArray[np.uint16]:
    """For each guess, the marks of all the answers that these codes can give it."""
    marks: NDArray[np.uint16] = np.bitwise_or.reduce(table.marks.take(unpack(codes), axis=0), axis=0)
    return marks


class Shortlist:
    """The guesses whose floor is below a limit, the most promising first."""

    def __init__(self, table: Table, codes: Codes, limit: int, allowed: NDArray[np.bool_] | None) -> None:
        self._members = unpack(codes)
        count = len(self._members)
        marks = answer_marks(table, codes)
        # A guess that misses and has only one answer teaches nothing.
        hopeful = np.bitwise_count(marks) > max(3 * count - limit, 1)
        guesses = np.flatnonzero(hopeful if allowed is None else hopeful & allowed)
        answers = np.ascontiguousarray(table.answers.take(self._members, axis=0).take(guesses, axis=1).T)
        # Guesses that every code answers alike are one guess.
        firsts = np.unique(answers.view(f"V{count}").ravel(), return_index=True)[1]
        self._guesses, self._answers = guesses[firsts], answers[firsts]
        self._sizes = _part_sizes(self._answers)
        branches = int(np.bitwise_count(marks & ((1 << CRACK) - 1)).max())
        self._floors = count + size_floors(branches)[self._sizes].sum(axis=1)
        order = np.lexsort((self._guesses, _TYPICAL_HUNDREDTHS[self._sizes].sum(axis=1)))
        self._order = order[self._floors[order] < limit]
        self.cells = count * len(guesses)

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        """Each guess, its floor, and its place for `parts`."""
        order = self._order
        return zip(self._guesses[order].tolist(), self._floors[order].tolist(), order.tolist(), strict=True)

    def parts(self, place: int) -> list[Codes]:
        """The codes behind each answer but the crack, the largest part first."""
        grouped = self._members[self._answers[place].argsort(kind="stable")].tobytes()
        ends = (self._sizes[place].cumsum() * CODE_BYTES).tolist()
        parts = [grouped[start:end] for start, end in pairwise((0, *ends)) if start < end]
        return sorted(parts, key=len, reverse=True)


def _part_sizes(answers: NDArray[np.uint8]) -> Indices:
    bins = answers + np.arange(len(answers))[:, None] * len(ANSWERS)
    sizes = np.bincount(bins.ravel(), minlength=len(answers) * len(ANSWERS))
    return sizes.reshape(-1, len(ANSWERS))[:, :CRACK]
