"""Ranks guesses without searching: a lower bound on each one's total, and an estimate to order them by."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.forecast import part_sizes, typical_totals
from mastermind.solver.scoring import Bytes, Indices
from mastermind.solver.table import Codes, Table, unpack


@cache
def lower_bounds(branches: int, most: int) -> Indices:
    """The lowest possible total for up to `most` codes, if no guess leaves more than `branches` parts.

    The first guess cracks at most one code, the second `branches`, the third `branches` squared, and so on.
    """
    sizes = np.arange(most + 1)
    bounds = np.zeros_like(sizes)
    cracked, level = 0, 1
    while cracked < most:
        bounds += (sizes - cracked).clip(0)
        cracked, level = cracked + level, level * max(branches, 2)
    return bounds


class Shortlist:
    """The guesses whose lower bound is below a limit, the most promising first."""

    def __init__(self, table: Table, codes: Codes, limit: int, allowed: NDArray[np.bool_] | None) -> None:
        self._members = unpack(codes)
        count = len(self._members)
        masks = table.answer_masks(codes)
        savings = np.bitwise_count(masks)
        # Drops guesses that cannot beat the limit (see `Search._bound`), and those that rule out no code.
        hopeful = savings > max(3 * count - limit, 1)
        guesses = np.flatnonzero(hopeful if allowed is None else hopeful & allowed)
        answers = table.answers(codes, guesses)
        firsts = unlike(answers)
        self._guesses, self._answers = guesses[firsts], answers.take(firsts, axis=1)
        self._sizes = part_sizes(table, self._answers)
        savings[self._members] -= 2
        by_size = lower_bounds(int(savings.max()), len(table.pegs))
        self.bound_by_size = by_size.data  # What each guess's bound allows for a part.
        self._bounds = count + by_size.take(self._sizes).sum(axis=1)
        order = np.flatnonzero(self._bounds < limit)
        forecasts = typical_totals(table).take(self._sizes[order]).sum(axis=1)
        self._order = order[forecasts.argsort(kind="stable")]
        self.cells = answers.size

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        """Each guess, its lower bound, and the index to pass to `parts`."""
        order = self._order
        return zip(self._guesses[order].tolist(), self._bounds[order].tolist(), order.tolist(), strict=True)

    def parts(self, place: int) -> Iterator[Codes]:
        """The parts of three or more codes that a guess leaves, largest first. The rest need no search."""
        sizes, answers = self._sizes[place].tolist(), self._answers[:, place]
        # One at a time, since the first part or two rule out most guesses.
        while (largest := max(sizes)) > 2:
            answer = sizes.index(largest)
            sizes[answer] = 0
            yield self._members[answers == answer].tobytes()


def unlike(answers: Bytes) -> Indices:
    """The columns that do not repeat an earlier one. Guesses that get the same answers are equally good."""
    columns = np.ascontiguousarray(answers.T).view(f"V{len(answers)}").ravel()
    return np.sort(np.unique(columns, return_index=True)[1])
