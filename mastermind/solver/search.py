"""Branch and bound for the strategy that needs the fewest guesses in total."""

from itertools import islice
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from mastermind.solver.ranking import TYPICAL_TOTAL, Shortlist, answer_marks
from mastermind.solver.symmetry import Row
from mastermind.solver.table import Codes, Table, size, unpack

NO_LIMIT = 10**9
# With fewer codes, finding the symmetries costs more than it saves.
SYMMETRY_FROM = 16
# A unit of work is one floor, or one guess tried. The arrays of a shortlist are priced to match.
SHORTLIST_WORK = 10
CELLS_PER_WORK = 1000


class Plan(NamedTuple):
    """A guess, and the guesses needed from it on, added up over every possible code."""

    total: int
    guess: int


class OutOfWork(Exception):
    """The search reached its `work_limit`. What it has learnt so far still holds."""


class Search:
    """Solves positions of one table, and remembers them.

    With no `beam_width` every guess is tried or ruled out by a floor, so each plan is proven best. Otherwise
    only that many of the most promising guesses are tried in each position: a plan's total can then be
    reached but might be beaten.

    `rows` are the rows that led to a position. They serve only to skip equivalent guesses.
    """

    def __init__(self, table: Table, beam_width: int | None = None) -> None:
        self.table = table
        self.work = 0
        self.work_limit = inf
        self._beam_width = beam_width
        self._plans: dict[Codes, Plan] = {}
        self._floors: dict[Codes, int] = {}

    def solve(self, codes: Codes, rows: tuple[Row, ...]) -> Plan:
        if size(codes) <= 2:
            return Plan(2 * size(codes) - 1, int(unpack(codes)[0]))
        self.total(codes, rows, NO_LIMIT)
        return self._plans[codes]

    def total(self, codes: Codes, rows: tuple[Row, ...], limit: int) -> int:
        """The best total if it is below the limit; otherwise a floor that is at least the limit."""
        floor = self._floor(codes)
        if floor >= limit or self._is_solved(codes):
            return floor
        if self.work > self.work_limit:
            raise OutOfWork
        plan = self._best_below(codes, rows, floor, limit)
        if plan:
            self._plans[codes] = plan
        self._floors[codes] = plan.total if plan else limit
        return self._floors[codes]

    def _is_solved(self, codes: Codes) -> bool:
        return size(codes) <= 2 or codes in self._plans

    def _floor(self, codes: Codes) -> int:
        """The highest total known to be needed. For a solved position that is its total."""
        if known := self._floors.get(codes):
            return known
        count = size(codes)
        if count <= 2:
            return 2 * count - 1
        self.work += 1
        # Each code takes three guesses or more, but for one in each part (two) and the guess itself (one).
        savings = np.bitwise_count(answer_marks(self.table, codes))
        guess = int(savings.argmax())
        floor = self._floors[codes] = 3 * count - int(savings[guess])
        if floor <= 2 * count:  # No part has more than two codes, so the floor is reached.
            self._plans[codes] = Plan(floor, guess)
        return floor

    def _best_below(self, codes: Codes, rows: tuple[Row, ...], floor: int, limit: int) -> Plan | None:
        count = size(codes)
        allowed = self.table.unlike_guesses(rows) if count >= SYMMETRY_FROM else None
        shortlist = Shortlist(self.table, codes, limit, allowed)
        self.work += SHORTLIST_WORK + shortlist.cells // CELLS_PER_WORK
        best = None
        for guess, guess_floor, place in islice(shortlist, self._beam_width):
            if guess_floor >= limit:
                continue
            self.work += 1
            after = (*rows, self.table.pegs[guess])
            total = count + self._sum_of_parts(shortlist.parts(place), after, limit - count)
            if total < limit:
                best, limit = Plan(total, guess), total
            if limit <= floor:
                break
        return best

    def _sum_of_parts(self, parts: list[Codes], rows: tuple[Row, ...], limit: int) -> int:
        """Like `total`, for all the parts that a guess leaves."""
        total = 2 * sum(map(size, parts)) - len(parts)
        for part in parts:
            total += self._floor(part) - (2 * size(part) - 1)
            if total >= limit:
                return total
        while total < limit and (parts := [part for part in parts if not self._is_solved(part)]):
            total += self._raise_floors(parts, rows, limit - total)
        return total

    def _raise_floors(self, parts: list[Codes], rows: tuple[Row, ...], needed: int) -> int:
        """Tries to raise the parts' floors by `needed` in all, and returns by how much they rose.

        Proving that a part needs a little more is far cheaper than solving it, and most guesses are bad
        enough to be ruled out so. Each part is asked for a share, by how far its floor seems to fall short.
        """
        floors = [self._floors[part] for part in parts]
        gaps = [
            max(TYPICAL_TOTAL[size(part)] - floor, 0.5) for part, floor in zip(parts, floors, strict=True)
        ]
        risen = 0
        for place, (part, floor) in enumerate(zip(parts, floors, strict=True)):
            share = ceil((needed - risen) * gaps[place] / sum(gaps[place:]))
            risen += self.total(part, rows, floor + share) - floor
            if risen >= needed:
                break
        return risen
