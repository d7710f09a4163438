"""Builds the book by exhaustive search."""

from collections.abc import Callable, Iterable
from itertools import compress

from mastermind.pegs import Rules
from mastermind.solver.book import Book, Entry
from mastermind.solver.position import Position
from mastermind.solver.search import Search

Progress = Callable[[list[Position]], Iterable[Position]]


def build_book(rules: Rules, progress: Progress = iter) -> Book:
    """Stores the best second guess after every opening and answer, and the best opening's whole strategy.

    `progress` wraps the list of positions after one guess, for example in a progress bar.
    """
    start = Position.start(rules)
    search, book = Search(start.table), Book(rules)
    openings = compress(start.table.pegs, start.table.representative_guesses(()))
    replies = {pegs: list(start.outcomes(pegs).values()) for pegs in openings}
    everything = [position for positions in replies.values() for position in positions]
    totals = {position: _add_best_guess(book, search, position).total for position in progress(everything)}
    candidates = (Entry(pegs, start.count + sum(totals[p] for p in replies[pegs])) for pegs in replies)
    opening = min(candidates, key=lambda entry: entry.total)
    book.add((), opening)
    for position in replies[opening.pegs]:
        _add_strategy(book, search, position)
    return book


def _add_best_guess(book: Book, search: Search, position: Position) -> Entry:
    plan = search.solve(position.codes, position.rows)
    entry = Entry(position.table.pegs[plan.guess], plan.total)
    book.add(position.clues, entry)
    return entry


def _add_strategy(book: Book, search: Search, position: Position) -> None:
    if position.count <= 2:  # Either code is a best guess.
        return
    for outcome in position.outcomes(_add_best_guess(book, search, position).pegs).values():
        _add_strategy(book, search, outcome)
