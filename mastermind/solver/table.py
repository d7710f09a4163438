"""A game's codes and their answers, as the search reads them."""

from functools import cache, lru_cache, partial
from itertools import pairwise
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from mastermind.code_sets import CodeSet
from mastermind.pegs import Answer
from mastermind.rule_sets import RULE_SETS, Rules
from mastermind.solver.answer_rows import AnswerRows, CachedRows, Masks, WholeRows
from mastermind.solver.representatives import flag_representatives
from mastermind.solver.scoring import Bytes, Indices, Members, Scorer, numbered_answers
from mastermind.solver.symmetry import Row, symmetries

# A set of codes, as ascending 16-bit indices. Unlike an array, bytes are hashable and quick to slice.
Codes = bytes

CODE_BYTES = 2
_SMALL_UP_TO = 2500  # Codes.
_REVIEW_CACHE_BYTES = 80 * 2**20


def unpack(codes: Codes) -> Members:
    return np.frombuffer(codes, np.uint16)


def size(codes: Codes) -> int:
    return len(codes) // CODE_BYTES


class Table:
    """A game in which each of `pegs` may be the code and may be guessed.

    With `cache_bytes` it keeps only that much of its answers, and otherwise all of them.
    """

    def __init__(self, codes: CodeSet, cache_bytes: int | None = None) -> None:
        self.codes = codes
        self.pegs = tuple(codes)
        self.everything: Codes = np.arange(len(self.pegs), dtype=np.uint16).tobytes()
        self.scorer = Scorer(codes)
        self.crack = self.scorer.crack
        self._rows: AnswerRows = (
            CachedRows(self.scorer, cache_bytes) if cache_bytes else WholeRows(self.scorer)
        )
        self._representatives = lru_cache(64)(partial(flag_representatives, self.scorer.colors, codes.colors))

    def split(self, codes: Codes, guess: int) -> dict[Answer, Codes]:
        """The codes that give each answer to the guess."""
        answers = numbered_answers(self.codes.holes)
        return {answers[number]: part for number, part in self._grouped(codes, guess).items()}

    def parts(self, codes: Codes, guess: int) -> list[Codes]:
        """The parts that a guess leaves if it does not crack the code."""
        return [part for number, part in self._grouped(codes, guess).items() if number != self.crack]

    def answers(self, codes: Codes, guesses: Indices) -> Bytes:
        """The number of each code's answer (rows) to each guess (columns)."""
        return self._rows.answers(unpack(codes), guesses)

    def answer_masks(self, codes: Codes) -> Masks:
        """For each guess, one bit for each answer that these codes can give it, and two for a crack."""
        return self._rows.masks(unpack(codes))

    def best_of_own(self, codes: Codes) -> tuple[int, int]:
        """Of these codes, the first that gets the most different answers from them, and how many it gets."""
        members = memoryview(codes).cast("H").tolist()
        answers_in, row, most, best = itemgetter(*members), self._rows.row, 0, 0
        for code in members:
            if (different := len(set(answers_in(row(code))))) > most:
                most, best = different, code
                if most == len(members):
                    break
        return best, most

    def representative_guesses(self, rows: tuple[Row, ...]) -> NDArray[np.bool_]:
        """Flags one guess from each set of guesses that are equivalent after these rows."""
        return self._representatives(symmetries(self.codes.holes, rows))

    def _grouped(self, codes: Codes, guess: int) -> dict[int, Codes]:
        members = unpack(codes)
        answers = np.asarray(self._rows.row(guess)).take(members)
        grouped = members[answers.argsort(kind="stable")].tobytes()
        spans = pairwise((0, *(np.bincount(answers).cumsum() * CODE_BYTES).tolist()))
        return {number: grouped[start:end] for number, (start, end) in enumerate(spans) if start < end}


def review_table(codes: CodeSet) -> Table:
    """A table that is small enough for a review."""
    return Table(codes, None if len(codes) <= _SMALL_UP_TO else _REVIEW_CACHE_BYTES)


def table_for(rules: Rules) -> Table:
    """Small tables are kept between reviews. A large one is made afresh, so that its memory is given back."""
    codes = RULE_SETS[rules].codes
    return _kept_table(codes) if len(codes) <= _SMALL_UP_TO else review_table(codes)


_kept_table = cache(review_table)
