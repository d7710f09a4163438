"""Each code's answers to every guess: scored in advance in a small game, and on demand in a large one.

A *mask* holds an answer as one bit, or two for a crack. So ORing a guess's masks over some codes, and
counting the bits, tells how many parts it leaves.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.scoring import Bytes, Indices, Members, Scorer

Masks = NDArray[np.unsignedinteger]


class AnswerRows(Protocol):
    @property
    def row(self) -> Callable[[int], memoryview]:
        """One code's answer to each guess."""

    def answers(self, codes: Members, guesses: Indices) -> Bytes:
        """As `Scorer.answers`."""

    def masks(self, codes: Members) -> Masks:
        """For each guess, the OR of its masks over these codes."""


class WholeRows:
    """Its memory grows with the square of the number of codes: 17 MB for 2,401, and 5 GB for 32,768."""

    def __init__(self, scorer: Scorer) -> None:
        slices = np.array_split(np.arange(scorer.count, dtype=np.uint16), scorer.count // 64 + 1)
        self._answers = np.concatenate([scorer.answers(codes, slice(None)) for codes in slices])
        self._masks = _to_masks(scorer, self._answers)
        np.fill_diagonal(self._masks, _crack_mask(scorer))
        self.row = [row.data for row in self._answers].__getitem__

    def answers(self, codes: Members, guesses: Indices) -> Bytes:
        return self._answers.take(codes, axis=0).take(guesses, axis=1)

    def masks(self, codes: Members) -> Masks:
        masks: Masks = np.bitwise_or.reduce(self._masks.take(codes, axis=0), axis=0)
        return masks


class CachedRows:
    """Keeps the rows that were used last, up to `most_bytes`."""

    def __init__(self, scorer: Scorer, most_bytes: int) -> None:
        self._scorer = scorer
        kept = most_bytes // (scorer.count * (1 + _mask_type(scorer).itemsize))
        # Neither cache refers to this object, so their memory is freed as soon as it is dropped.
        self.row = lru_cache(kept)(partial(_score_row, scorer))
        self._masks = lru_cache(kept)(partial(_mask_row, scorer, self.row))

    def answers(self, codes: Members, guesses: Indices) -> Bytes:
        return self._scorer.answers(codes, guesses)

    def masks(self, codes: Members) -> Masks:
        first, *others = map(self._masks, codes.tolist())
        masks = first.copy()
        for other in others:
            masks |= other
        return masks


def _score_row(scorer: Scorer, code: int) -> memoryview:
    row: Bytes = scorer.answers([code], slice(None))[0]
    return row.data


def _mask_row(scorer: Scorer, row: Callable[[int], memoryview], code: int) -> Masks:
    masks = _to_masks(scorer, np.asarray(row(code)))
    masks[code] = _crack_mask(scorer)
    return masks


def _to_masks(scorer: Scorer, answers: Bytes) -> Masks:
    masks: Masks = np.left_shift(1, answers, dtype=_mask_type(scorer))
    return masks


def _mask_type(scorer: Scorer) -> np.dtype[np.unsignedinteger]:
    return np.min_scalar_type(1 << scorer.crack)


def _crack_mask(scorer: Scorer) -> int:
    return 0b11 << (scorer.crack - 1)  # It borrows the bit of the answer that never comes.
