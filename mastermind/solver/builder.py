"""Makes a stored strategy by exhaustive search."""

from collections.abc import Callable, Iterable
from itertools import compress

from mastermind.pegs import Rules
from mastermind.solver.book import Book, Entry
from mastermind.solver.position import Position
from mastermind.solver.search import Search

Progress = Callable[[list[Position]], Iterable[Position]]


def build_book(rules: Rules, progress: Progress = iter) -> Book:
    """Solves what follows every answer to every opening, and stores all of the best opening's strategy.

    `progress` wraps the list of those second positions, as a progress bar does.
    """
    start = Position.start(rules)
    search, book = Search(start.table), Book(rules)
    openings = compress(start.table.pegs, start.table.unlike_guesses(()))
    replies = {pegs: list(start.outcomes(pegs).values()) for pegs in openings}
    everything = [position for positions in replies.values() for position in positions]
    totals = {position: _file(book, search, position).total for position in progress(everything)}
    candidates = (Entry(pegs, start.count + sum(totals[p] for p in replies[pegs])) for pegs in replies)
    opening = min(candidates, key=lambda entry: entry.total)
    book.add((), opening)
    for position in replies[opening.pegs]:
        _file_all_from(book, search, position)
    return book


def _file(book: Book, search: Search, position: Position) -> Entry:
    plan = search.solve(position.codes, position.rows)
    entry = Entry(position.table.pegs[plan.guess], plan.total)
    book.add(position.clues, entry)
    return entry


def _file_all_from(book: Book, search: Search, position: Position) -> None:
    if position.count <= 2:  # Either code is a best guess.
        return
    for outcome in position.outcomes(_file(book, search, position).pegs).values():
        _file_all_from(book, search, outcome)
