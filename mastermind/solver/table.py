"""Every guess scored against every code, in the arrays that the search reads."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from mastermind.pegs import COLORS, HOLES, Answer, Pegs, Rules, all_codes
from mastermind.solver.symmetry import Row, Symmetry, symmetries

# A set of codes, as ascending 16-bit indices. Unlike an array, bytes are hashable and quick to slice.
Codes = bytes
Indices = NDArray[np.intp]

ANSWERS = tuple(
    Answer(black, white)
    for black in range(HOLES + 1)
    for white in range(HOLES + 1 - black)
    if (black, white) != (HOLES - 1, 1)
)
CRACK = len(ANSWERS) - 1
CODE_BYTES = 2


def unpack(codes: Codes) -> NDArray[np.uint16]:
    return np.frombuffer(codes, np.uint16)


def size(codes: Codes) -> int:
    return len(codes) // CODE_BYTES


class Table:
    """A game in which each of `pegs` may be the code and may be guessed.

    `answers[a, b]` is the index in ANSWERS of guess a's answer from code b. `masks` holds each answer as
    one bit (two for a crack), so ORing a guess's masks and counting the bits tells how many parts it leaves.
    """

    def __init__(self, pegs: tuple[Pegs, ...]) -> None:
        self.pegs = pegs
        self.index = {code: number for number, code in enumerate(pegs)}
        self.everything: Codes = np.arange(len(pegs), dtype=np.uint16).tobytes()
        self._colors = np.array([[COLORS.index(color) for color in code] for code in pegs], np.uint8)
        self.answers = _score_all(self._colors)
        self.masks = np.left_shift(1, self.answers, dtype=np.uint16)
        np.fill_diagonal(self.masks, 0b11 << CRACK)
        self._representatives = lru_cache(maxsize=256)(self._find_representatives)

    def split(self, codes: Codes, guess: int) -> dict[Answer, Codes]:
        """The codes that give each answer to the guess."""
        members = unpack(codes)
        answers = self.answers[guess, members]
        return {ANSWERS[n]: members[answers == n].tobytes() for n in sorted(set(answers.tolist()))}

    def representative_guesses(self, rows: tuple[Row, ...]) -> NDArray[np.bool_]:
        """Flags one guess from each set of guesses that are equivalent after these rows."""
        return self._representatives(symmetries(rows))

    def _find_representatives(self, canonical: tuple[Symmetry, ...]) -> NDArray[np.bool_]:
        words = np.min([self._spell_all(symmetry) for symmetry in canonical], axis=0)
        flags = np.zeros(len(self.pegs), np.bool_)
        flags[np.unique(words, return_index=True)[1]] = True
        return flags

    def _spell_all(self, symmetry: Symmetry) -> Indices:
        """`Symmetry.spell` for every guess at once, with each word encoded as a number."""
        known = [symmetry.colors.index(color) if color in symmetry.colors else -1 for color in COLORS]
        letters = np.tile(known, len(self.pegs))
        starts = np.arange(len(self.pegs)) * len(COLORS)
        unused = np.full(len(self.pegs), len(symmetry.colors))
        words = np.zeros(len(self.pegs), np.intp)
        for hole in symmetry.holes:
            places = starts + self._colors[:, hole]
            new = letters[places] < 0
            letters[places[new]] = unused[new]
            unused += new
            words = words * len(COLORS) + letters[places]
        return words


def _score_all(colors: NDArray[np.uint8]) -> NDArray[np.uint8]:
    black = np.zeros((len(colors), len(colors)), np.uint8)
    shared = np.zeros_like(black)
    for column in np.ascontiguousarray(colors.T):
        black += column[:, None] == column
    for color in range(len(COLORS)):
        uses = (colors == color).sum(axis=1, dtype=np.uint8)
        shared += np.minimum(uses[:, None], uses)
    places = np.zeros((HOLES + 1, HOLES + 1), np.uint8)
    for place, answer in enumerate(ANSWERS):
        places[answer.black, answer.black + answer.white] = place
    return places[black, shared]


@cache
def table_for(rules: Rules) -> Table:
    return Table(all_codes(rules))
