"""Evaluates positions and guesses: by the book, else by exact search, else by a plan or a forecast."""

from math import inf
from typing import Literal, NamedTuple, get_args

from mastermind.pegs import Pegs
from mastermind.rule_sets import RULE_SETS, Rules
from mastermind.solver.book import book_for
from mastermind.solver.planner import SEARCHED_UP_TO, Planner
from mastermind.solver.position import Position
from mastermind.solver.search import Search, WorkLimitReached
from mastermind.solver.symmetry import equivalent
from mastermind.solver.table import Codes, Table

Basis = Literal["proof", "plan", "forecast"]  # The surest first.

_BASES: tuple[Basis, ...] = get_args(Basis)
ALWAYS_EXACT_UP_TO = 40
# A cell is one code scored against one guess.
_SEARCHED_CELLS = 1_600_000  # A larger position would spend the whole work budget, and still not be solved.
_SCANNED_CELLS = 500_000  # To choose the guesses that a plan or a forecast looks at.
# In a table with more guesses than this, a unit of the search's work takes longer.
_QUICK_GUESSES = 8192
# A plan costs its position's cells, and this many more for each code. Larger positions are forecast instead,
# and so is every position once the budget is spent.
_PLANNING_OVERHEAD = 20_000
_PLANNED_UP_TO = 800
_PLANNING_BUDGET = 70_000_000


class Value(NamedTuple):
    """A guess and its total. A planned total is a real strategy's, so only a forecast can be too low."""

    pegs: Pegs
    total: int
    basis: Basis

    @property
    def exact(self) -> bool:
        return self.basis == "proof"


class Evaluator:
    """Each review needs a new one. Results cached from other reviews would change what the budget reaches."""

    def __init__(self, rules: Rules, table: Table, work_budget: float) -> None:
        self._book = book_for(rules)
        self._book_is_proven = RULE_SETS[rules].proven
        self._work_budget = work_budget / max(1, len(table.pegs) / _QUICK_GUESSES)
        self._planning_left = _PLANNING_BUDGET
        self._search = Search(table)
        self._planner = Planner(table, _SCANNED_CELLS)
        self._values: dict[Codes, Value] = {}

    def best(self, position: Position) -> Value:
        return self._best(position, ALWAYS_EXACT_UP_TO)

    def compare(self, position: Position, guess: Pegs) -> tuple[Value, Value]:
        """The value of the guess, and of a best one: the guess itself if nothing beats it."""
        played, best = self._after(position, guess), self.best(position)
        if best.basis == "forecast":  # Looks as far ahead as for the guess, to compare like with like.
            best = self._values[position.codes] = self._after(position, best.pegs)._replace(basis="forecast")
            played = self._after(position, guess)
        # A real strategy that is as good as a proven one is proven too. A forecast shows nothing.
        is_as_good = played.total <= best.total and played.basis != "forecast"
        if is_as_good or equivalent(position.rows, guess, best.pegs):
            basis = best.basis
        elif played.total <= best.total:
            basis = "forecast"
        else:
            return played, best
        # A stored total stands, so that every board has the same par.
        total = best.total if best.exact or self._stored(position) else min(played.total, best.total)
        value = Value(guess, total, basis)
        if value.exact or not best.exact:
            self._values[position.codes] = value
        return value, value

    def _after(self, position: Position, guess: Pegs) -> Value:
        """The total if this guess is played. Even a proven one does not show that no guess is better."""
        exact_up_to = position.count if position.count <= ALWAYS_EXACT_UP_TO else SEARCHED_UP_TO
        outcomes = sorted(position.outcomes(guess).values(), key=lambda outcome: outcome.count)
        values = [self._best(outcome, exact_up_to) for outcome in outcomes]
        weakest = _BASES[max((_BASES.index(value.basis) for value in values), default=0)]
        return Value(guess, position.count + sum(value.total for value in values), weakest)

    def _best(self, position: Position, exact_up_to: int) -> Value:
        if position.codes not in self._values:
            value = self._stored(position) or self._searched(position, exact_up_to) or self.estimate(position)
            self._values[position.codes] = value
        return self._values[position.codes]

    def _stored(self, position: Position) -> Value | None:
        if position.hint_row or position.count <= 2:  # Two codes are quicker to solve than to look up.
            return None
        entry = self._book.look_up(position.clues)
        is_proven = self._book_is_proven or position.count <= ALWAYS_EXACT_UP_TO
        return Value(entry.pegs, entry.total, "proof" if is_proven else "plan") if entry else None

    def _searched(self, position: Position, exact_up_to: int) -> Value | None:
        self._search.work_limit = inf if position.count <= exact_up_to else self._work_budget
        if position.count > exact_up_to and position.cells > _SEARCHED_CELLS:
            return None
        try:
            plan = self._search.solve(position.codes, position.rows)
        except WorkLimitReached:
            return None
        return Value(position.table.pegs[plan.guess], plan.total, "proof")

    def estimate(self, position: Position) -> Value:
        """The value of a position that is not searched."""
        cost = position.cells + _PLANNING_OVERHEAD * position.count
        if position.count > _PLANNED_UP_TO or cost > self._planning_left:
            plan = self._planner.forecast(position.codes, position.rows)
            return Value(position.table.pegs[plan.guess], plan.total, "forecast")
        self._planning_left -= cost
        plan = self._planner.plan(position.codes, position.rows, effort=0)
        return Value(position.table.pegs[plan.guess], plan.total, "plan")
