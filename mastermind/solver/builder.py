"""Builds the book: the best second guess after every opening and answer, and the best opening's strategy."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from mastermind.pegs import Pegs
from mastermind.rule_sets import RULE_SETS, Rules
from mastermind.solver.book import Book, Entry
from mastermind.solver.evaluator import ALWAYS_EXACT_UP_TO
from mastermind.solver.planner import Planner
from mastermind.solver.position import Position
from mastermind.solver.search import Plan, Search
from mastermind.solver.table import Table

# Wraps a list of positions, for example in a progress bar. The text says what is being done with them.
Progress = Callable[[list[Position], str], Iterable[Position]]
Choose = Callable[[Position], Plan]

EFFORT = 4
_CACHE_BYTES = 2**30


def build_book(
    rules: Rules, progress: Progress = lambda positions, _: positions, effort: int = EFFORT
) -> Book:
    """Searches exhaustively if the rule set is `proven`. Otherwise it plans, with this effort."""
    rule_set = RULE_SETS[rules]
    table = Table(rule_set.codes, None if rule_set.proven else _CACHE_BYTES)
    start, book = Position(table, table.everything), Book(rules)
    search, planner = Search(table), Planner(table)

    def choose(care: int, position: Position) -> Plan:
        if rule_set.proven or position.count <= ALWAYS_EXACT_UP_TO:
            return search.solve(position.codes, position.rows)
        return planner.plan(position.codes, position.rows, care)

    # Each round is more careful, and is for fewer of the best openings.
    rounds = [(0, 1)] if rule_set.proven else [(max(effort - 3, 0), 2), (max(effort - 1, 0), 1), (effort, 1)]
    openings = start.unlike_guesses()
    for number, (care, kept) in enumerate(rounds, 1):
        replies = [position for pegs in openings for position in start.outcomes(pegs).values()]
        shown = progress(replies, f"{rules}, round {number} of {len(rounds)}")
        openings = _add_second_guesses(book, shown, partial(choose, care))[:kept]
    _add_strategy(book, start, openings[0], partial(choose, effort))
    return book


def _add_second_guesses(book: Book, replies: Iterable[Position], choose: Choose) -> list[Pegs]:
    """Gives the openings that led to these positions, the best first."""
    totals: Counter[Pegs] = Counter()
    for position in replies:
        plan = choose(position)
        book.add(position.clues, Entry(position.table.pegs[plan.guess], plan.total))
        totals[position.clues[0].pegs] += plan.total
    return sorted(totals, key=totals.__getitem__)


def _add_strategy(book: Book, position: Position, guess: Pegs, choose: Choose) -> int:
    """Adds the guess and all that follows it, and gives the total."""
    total = position.count
    for outcome in position.outcomes(guess).values():
        plan = choose(outcome)
        if outcome.count <= 2:  # Either code is a best guess.
            total += plan.total
        else:
            total += _add_strategy(book, outcome, outcome.table.pegs[plan.guess], choose)
    book.add(position.clues, Entry(guess, total))
    return total
