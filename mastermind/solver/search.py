"""Branch and bound for the strategy that needs the fewest guesses in total."""

from collections.abc import Iterator
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from mastermind.solver.forecast import typical_totals
from mastermind.solver.ranking import Shortlist
from mastermind.solver.symmetry import Row
from mastermind.solver.table import Codes, Table, size, unpack

NO_LIMIT = 10**9
# With fewer codes, finding the symmetries costs more than it saves.
SYMMETRY_FROM = 16
# With this many codes or fewer, the total is seldom far above its first lower bound.
NEAR_BOUND_UP_TO = 60
# One unit of work is one lower bound computed, or one guess tried. These two set a shortlist's cost.
SHORTLIST_WORK = 10
CELLS_PER_WORK = 1000


class Plan(NamedTuple):
    """A guess, as its index in the table, and the position's total if it is played."""

    total: int
    guess: int


class WorkLimitReached(Exception):
    """The search reached its `work_limit`. The results that it has cached are still valid."""


class Search:
    """Solves positions of one table, and remembers them.

    Every guess is tried or ruled out by a lower bound, so each plan is proven best.

    `rows` are the guesses and hint that led to a position. They are used only to skip equivalent guesses.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.work = 0
        self.work_limit = inf
        self._typical = typical_totals(table).data
        self._plans: dict[Codes, Plan] = {}
        self._bounds: dict[Codes, int] = {}

    def solve(self, codes: Codes, rows: tuple[Row, ...]) -> Plan:
        if size(codes) <= 2:
            return Plan(2 * size(codes) - 1, int(unpack(codes)[0]))
        # A limit just above the bound leaves far fewer guesses to rank.
        margin = 2 if size(codes) <= NEAR_BOUND_UP_TO else NO_LIMIT
        while codes not in self._plans:
            self.total(codes, rows, self._bound(codes) + margin)
            margin *= 2
        return self._plans[codes]

    def total(self, codes: Codes, rows: tuple[Row, ...], limit: int) -> int:
        """The best total if it is below the limit; otherwise a lower bound that is at least the limit."""
        bound = self._bound(codes)
        if bound >= limit or self._is_solved(codes):
            return bound
        if self.work > self.work_limit:
            raise WorkLimitReached
        plan = self._best_below(codes, rows, bound, limit)
        if plan:
            self._plans[codes] = plan
        self._bounds[codes] = plan.total if plan else limit
        return self._bounds[codes]

    def _is_solved(self, codes: Codes) -> bool:
        return size(codes) <= 2 or codes in self._plans

    def _bound(self, codes: Codes) -> int:
        """The best known lower bound on the total. For a solved position it is the total."""
        if known := self._bounds.get(codes):
            return known
        count = size(codes)
        if count <= 2:
            return 2 * count - 1
        self.work += 1
        if count <= self.table.crack // 2:
            # Only one of the codes themselves can be cracked at once, so no other guess has a total below
            # twice their number. Trying them first usually saves scoring every other guess.
            guess, different = self.table.best_of_own(codes)
            if different >= count - 1:
                plan = self._plans[codes] = Plan(3 * count - 1 - different, guess)
                return self._bounds.setdefault(codes, plan.total)
        # Every code needs at least three guesses, except that one code in each part may need only two, and
        # the guess itself only one. So each bit of a guess's mask saves at most one guess.
        savings = np.bitwise_count(self.table.answer_masks(codes))
        guess = int(savings.argmax())
        bound = self._bounds[codes] = 3 * count - int(savings[guess])
        if bound <= 2 * count:  # No part has more than two codes, so the bound is reached.
            self._plans[codes] = Plan(bound, guess)
        return bound

    def _best_below(self, codes: Codes, rows: tuple[Row, ...], bound: int, limit: int) -> Plan | None:
        count = size(codes)
        allowed = self.table.representative_guesses(rows) if count >= SYMMETRY_FROM else None
        shortlist = Shortlist(self.table, codes, limit, allowed)
        self.work += SHORTLIST_WORK + shortlist.cells // CELLS_PER_WORK
        best = None
        for guess, guess_bound, place in shortlist:
            if guess_bound >= limit:
                continue
            self.work += 1
            after = (*rows, self.table.pegs[guess])
            total = self._refine(guess_bound, shortlist.parts(place), shortlist.bound_by_size, after, limit)
            if total < limit:
                best, limit = Plan(total, guess), total
            if limit <= bound:
                break
        return best

    def _refine(
        self, total: int, unbounded: Iterator[Codes], by_size: memoryview, rows: tuple[Row, ...], limit: int
    ) -> int:
        """Raises a guess's bound to its total, or to the limit. So far it rests on its parts' sizes."""
        parts = []
        for part in unbounded:
            parts.append(part)
            allowed, bound = by_size[size(part)], self._bound(part)
            if bound < allowed:
                self._bounds[part] = allowed
            elif (total := total + bound - allowed) >= limit:
                return total
        while total < limit and (parts := [part for part in parts if part not in self._plans]):
            total += self._raise_bounds(parts, rows, limit - total)
        return total

    def _raise_bounds(self, parts: list[Codes], rows: tuple[Row, ...], needed: int) -> int:
        """Tries to raise the parts' lower bounds by `needed` in all, and returns by how much they rose.

        Raising a part's bound a little is far cheaper than solving the part, and is enough to rule out most
        guesses. `needed` is shared among the parts by how far each bound is below its typical total.
        """
        bounds = [self._bounds[part] for part in parts]
        gaps = [
            max(self._typical[size(part)] / 100 - bound, 0.5)
            for part, bound in zip(parts, bounds, strict=True)
        ]
        risen = 0
        for place, (part, bound) in enumerate(zip(parts, bounds, strict=True)):
            share = ceil((needed - risen) * gaps[place] / sum(gaps[place:]))
            risen += self.total(part, rows, bound + share) - bound
            if risen >= needed:
                break
        return risen
