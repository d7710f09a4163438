"""Forecasts of a guess's total, made without searching. Unlike a bound, one may be too high or too low.

They are in whole hundredths of a guess, so that sums and ties come out the same on every machine.
"""

from functools import cache
from math import log

import numpy as np

from mastermind.solver.scoring import Bytes, Indices
from mastermind.solver.table import Codes, Table, size, unpack

# Arrays are worked on in slices of about this many cells, to bound the memory that they take.
_SLICE = 2**19
_MOST_REPLIES = 256
_NO_PART = 10**9


def typical_totals(table: Table) -> Indices:
    """The typical total for each number of codes.

    The curve was fitted to solved positions. It guides the search, but no exact result depends on it.
    """
    return _typical_totals(table.crack, len(table.pegs))


@cache
def _typical_totals(answers: int, most: int) -> Indices:
    count = np.arange(most + 1)
    few = 2 * count - 1 + 0.02 * count * (count - 2).clip(0)
    many = count * (2 + 1.2 * np.log(count.clip(1) / 8) / log(answers))
    return np.array(np.rint(100 * np.where(count <= 8, few, many).clip(0)), np.intp)


def part_sizes(table: Table, answers: Bytes) -> Indices:
    """For each guess (a column of `answers`), how many codes give each answer that does not crack."""
    guesses, kinds = answers.shape[1], table.crack + 1
    bins = answers + np.arange(0, guesses * kinds, kinds)
    sizes = np.bincount(bins.ravel(), minlength=guesses * kinds).reshape(guesses, kinds)
    sizes[:, table.crack] = 0
    return sizes


def by_sizes(table: Table, codes: Codes, guesses: Indices) -> Indices:
    """Takes each part that a guess leaves to be typical for its size."""
    typical = typical_totals(table)
    slices = np.array_split(guesses, size(codes) * len(guesses) // _SLICE + 1)
    totals = [typical.take(part_sizes(table, table.answers(codes, some))).sum(axis=1) for some in slices]
    return np.concatenate(totals, dtype=np.intp) + 100 * size(codes)


def by_replies(table: Table, codes: Codes, guesses: Indices) -> Indices:
    """Looks one guess further: in each part, the best of its own codes is played, and judged by sizes.

    That tells apart parts of one size, since codes that look alike are harder to split.
    """
    if size(codes) ** 2 <= 2 * _SLICE:
        return 100 * size(codes) + _replies_at_once(table, codes, guesses)
    parts = (table.parts(codes, guess) for guess in guesses.tolist())
    return np.array([100 * size(codes) + sum(_best_reply(table, part) for part in some) for some in parts])


def spread(guesses: Indices, most: int) -> Indices:
    """An even sample of the guesses."""
    return guesses if len(guesses) <= most else guesses[np.arange(most) * len(guesses) // most]


def _best_reply(table: Table, part: Codes) -> int:
    return int(by_sizes(table, part, spread(unpack(part).astype(np.intp), _MOST_REPLIES)).min())


def _replies_at_once(table: Table, codes: Codes, guesses: Indices) -> Indices:
    """The sum of `_best_reply` over each guess's parts. It compares all pairs, so suits few codes."""
    count, kinds = size(codes), table.crack + 1
    typical = typical_totals(table)
    mutual = table.answers(codes, unpack(codes).astype(np.intp)).ravel()
    totals = []
    for some in np.array_split(guesses, min(len(guesses), count**2 * len(guesses) // _SLICE + 1)):
        answers = np.ascontiguousarray(table.answers(codes, some).T)
        together = np.flatnonzero(answers[:, :, None] == answers[:, None, :])
        bins = together // count * kinds + mutual.take(together % count**2)
        sizes = np.bincount(bins, minlength=answers.size * kinds).reshape(-1, kinds)
        replies = 100 * sizes.sum(axis=1) + typical.take(sizes[:, :-1]).sum(axis=1)
        best = np.full((len(some), kinds), _NO_PART)
        np.minimum.at(best.ravel(), (answers + np.arange(0, best.size, kinds)[:, None]).ravel(), replies)
        totals.append(best[:, :-1].sum(axis=1, where=best[:, :-1] < _NO_PART))
    return np.concatenate(totals)
