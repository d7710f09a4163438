"""Scores many guesses against many codes at once."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mastermind.code_sets import CodeSet
from mastermind.pegs import Answer

Indices = NDArray[np.intp]
Bytes = NDArray[np.uint8]
Members = NDArray[np.uint16]


@cache
def numbered_answers(holes: int) -> tuple[Answer, ...]:
    """The answers, in the order of their numbers. The last cracks the code; the one before it never comes."""
    return tuple(Answer(black, shared - black) for shared in range(holes + 1) for black in range(shared + 1))


class Scorer:
    """Codes and guesses are given by their places in `codes`."""

    def __init__(self, codes: CodeSet) -> None:
        self.count = len(codes)
        self.crack = len(numbered_answers(codes.holes)) - 1
        numbers = np.frombuffer(codes.bits.to_bytes(codes.bits.bit_length() // 8 + 1, "little"), np.uint8)
        shape = (len(codes.colors),) * codes.holes
        places = np.flatnonzero(np.unpackbits(numbers, bitorder="little"))
        self.colors = np.array(np.unravel_index(places, shape), np.uint8)  # For each hole, every code's peg.
        self._uses = np.array([_count(self.colors == color) for color in range(len(codes.colors))])
        # For each hole, how many earlier holes of the same code have its colour.
        self._earlier = np.array(
            [_count(self.colors[:hole] == pegs) for hole, pegs in enumerate(self.colors)]
        )

    def answers(self, codes: Sequence[int] | Members, guesses: Indices | slice) -> Bytes:
        """The number of each code's answer (rows) to each guess (columns)."""
        pegs = self.colors[:, codes]
        black = _count(pegs[:, :, None] == np.ascontiguousarray(self.colors[:, guesses])[:, None, :])
        shared = _count(np.ascontiguousarray(self._uses[:, guesses])[pegs] > self._earlier[:, codes, None])
        numbers: Bytes = shared * (shared + 1) // 2 + black
        return numbers


def _count(flags: NDArray[np.bool_]) -> Bytes:
    counts: Bytes = np.add.reduce(flags.view(np.uint8), axis=0, dtype=np.uint8)
    return counts
