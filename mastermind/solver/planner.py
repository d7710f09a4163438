"""Finds a good strategy where the best cannot be proven, by successive halving.

The most promising guesses are each given a quick plan. A quarter of them go on to a round of more careful
plans, and so on until one is left. `effort` is the number of rounds, so each step of it costs about four
times as much.
"""

from functools import partial

import numpy as np

from mastermind.solver.forecast import by_replies, by_sizes, spread
from mastermind.solver.ranking import unlike
from mastermind.solver.scoring import Indices
from mastermind.solver.search import Plan, Search
from mastermind.solver.symmetry import Row
from mastermind.solver.table import Codes, Table, size

# Up to this many codes, the exact search is as quick as a plan.
SEARCHED_UP_TO = 12
# Counting the parts that each guess leaves is a quick first test. It tells guesses apart only while parts
# have few codes: up to this many on average.
_COUNTED_UP_TO = 6.5
_REMEMBERED = 3000  # Guesses of a scanned position, for later rounds to choose from.
_KEPT = 4  # One guess in this many goes on to the next round.


class Planner:
    """A plan's total is that of a real strategy, so it is never too low.

    In a large position it considers only as many guesses as it can score in `most_cells` answers.
    """

    def __init__(self, table: Table, most_cells: int = 2**32) -> None:
        self._table = table
        self._most_cells = most_cells
        self._search = Search(table)
        self._plans: dict[Codes, tuple[Plan, int]] = {}
        self._scans: dict[Codes, Indices] = {}

    def plan(self, codes: Codes, rows: tuple[Row, ...], effort: int) -> Plan:
        if size(codes) <= SEARCHED_UP_TO:
            return self._search.solve(codes, rows)
        known, spent = self._plans.get(codes, (None, -1))
        if known and spent >= effort:
            return known
        guesses = self._promising(codes, rows, effort)[0][: _KEPT**effort].tolist()
        for round_ in range(effort):
            guesses.sort(key=partial(self._total, codes, rows, effort=round_))
            del guesses[_KEPT ** (effort - round_ - 1) :]
        plan = Plan(self._total(codes, rows, guesses[0], effort), guesses[0])
        self._plans[codes] = (min(plan, known or plan), effort)
        return self._plans[codes][0]

    def forecast(self, codes: Codes, rows: tuple[Row, ...]) -> Plan:
        """The most promising guess, with a forecast in place of a real total."""
        guesses, hundredths = self._promising(codes, rows, 0)
        return Plan(int(hundredths[0] + 50) // 100, int(guesses[0]))

    def _promising(self, codes: Codes, rows: tuple[Row, ...], effort: int) -> tuple[Indices, Indices]:
        """Some guesses, the best first, and the forecast of each."""
        wanted = max(30 * 2**effort, 3 * _KEPT**effort)
        if size(codes) <= _COUNTED_UP_TO * self._table.crack:
            guesses = self._by_sizes(codes, self._with_most_parts(codes, rows, 12 * wanted))
        else:
            guesses = self._scan(codes, rows)
        guesses = guesses[unlike(self._table.answers(codes, guesses[: 3 * wanted]))][:wanted]
        guesses = guesses[: max(1, 4 * self._most_cells // size(codes) ** 2)]
        forecasts = by_replies(self._table, codes, guesses)
        order = forecasts.argsort(kind="stable")
        return guesses[order], forecasts[order]

    def _total(self, codes: Codes, rows: tuple[Row, ...], guess: int, effort: int) -> int:
        after = (*rows, self._table.pegs[guess])
        return size(codes) + sum(
            self.plan(part, after, effort).total for part in self._table.parts(codes, guess)
        )

    def _with_most_parts(self, codes: Codes, rows: tuple[Row, ...], wanted: int) -> Indices:
        parts = np.bitwise_count(self._table.answer_masks(codes)) * self._table.representative_guesses(rows)
        least = int(parts.max())
        while least > 2 and np.count_nonzero(parts >= least) < wanted:
            least -= 1
        return np.concatenate(
            (np.flatnonzero(parts > least), spread(np.flatnonzero(parts == least), 2 * wanted))
        )

    def _scan(self, codes: Codes, rows: tuple[Row, ...]) -> Indices:
        if codes not in self._scans:
            guesses = np.flatnonzero(self._table.representative_guesses(rows))
            ranked = self._by_sizes(codes, spread(guesses, self._most_cells // size(codes)))
            self._scans[codes] = ranked[:_REMEMBERED].copy()  # A slice alone would keep the whole array.
        return self._scans[codes]

    def _by_sizes(self, codes: Codes, guesses: Indices) -> Indices:
        return guesses[by_sizes(self._table, codes, guesses).argsort(kind="stable")]
