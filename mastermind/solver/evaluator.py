"""Evaluates positions and guesses: from the book, else by exact search, else by an estimate."""

from math import inf
from typing import NamedTuple

from mastermind.pegs import Pegs, Rules
from mastermind.solver.book import book_for
from mastermind.solver.position import Position
from mastermind.solver.search import Plan, Search, WorkLimitReached
from mastermind.solver.symmetry import equivalent
from mastermind.solver.table import Codes, Table

ALWAYS_EXACT_UP_TO = 40


class Value(NamedTuple):
    """A guess and its total. An estimate is the total of a real strategy, so it is never too low."""

    pegs: Pegs
    total: int
    exact: bool


def estimate(position: Position) -> Plan:
    """A beam search. Large positions get a narrower beam, since a wide one is slow there and gains little."""
    beam_width = 6 if position.count <= 200 else 2
    return Search(position.table, beam_width).solve(position.codes, position.rows)


class Evaluator:
    """Each review needs a new one. Results cached from other reviews would change what the budget reaches."""

    def __init__(self, rules: Rules, table: Table, work_budget: float) -> None:
        self._book = book_for(rules)
        self._work_budget = work_budget
        self._search = Search(table)
        self._values: dict[Codes, Value] = {}

    def best(self, position: Position) -> Value:
        if position.codes not in self._values:
            self._values[position.codes] = self._stored(position) or self._searched(position)
        return self._values[position.codes]

    def compare(self, position: Position, guess: Pegs) -> tuple[Value, Value]:
        """The value of the guess, and of a best one: the guess itself if nothing beats it."""
        outcomes = sorted(position.outcomes(guess).values(), key=lambda outcome: outcome.count)
        values = [self.best(outcome) for outcome in outcomes]
        total = position.count + sum(value.total for value in values)
        played = Value(guess, total, all(value.exact for value in values))
        best = self.best(position)
        if played.total > best.total and not equivalent(position.rows, guess, best.pegs):
            return played, best
        best = self._values[position.codes] = Value(guess, min(played.total, best.total), best.exact)
        return best, best

    def _stored(self, position: Position) -> Value | None:
        entry = None if position.hint_row else self._book.look_up(position.clues)
        return Value(entry.pegs, entry.total, exact=True) if entry else None

    def _searched(self, position: Position) -> Value:
        self._search.work_limit = inf if position.count <= ALWAYS_EXACT_UP_TO else self._work_budget
        try:
            plan, exact = self._search.solve(position.codes, position.rows), True
        except WorkLimitReached:
            plan, exact = estimate(position), False
        return Value(position.table.pegs[plan.guess], plan.total, exact)
