"""Picks one guess from each set of guesses that a symmetry turns into each other."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from mastermind.pegs import Color
from mastermind.solver.scoring import Bytes, Indices
from mastermind.solver.symmetry import Symmetry


def flag_representatives(
    pegs: Bytes, colors: tuple[Color, ...], canonical: tuple[Symmetry, ...]
) -> NDArray[np.bool_]:
    """`pegs` has a row for each hole and a column for each guess, and holds places in `colors`."""
    if len(canonical) == 1 and len(colors) - len(canonical[0].colors) < 2:
        return np.ones(pegs.shape[1], np.bool_)
    words = reduce(np.minimum, (_spell_all(pegs, colors, symmetry) for symmetry in canonical))
    flags = np.zeros(pegs.shape[1], np.bool_)
    flags[np.unique(words, return_index=True)[1]] = True
    return flags


def _spell_all(pegs: Bytes, colors: tuple[Color, ...], symmetry: Symmetry) -> Indices:
    """`Symmetry.spell` for every guess at once, with each word encoded as a number."""
    count = pegs.shape[1]
    known = [symmetry.colors.index(color) if color in symmetry.colors else -1 for color in colors]
    letters = np.tile(np.array(known, np.int8), count)
    starts = np.arange(count) * len(colors)
    unused = np.full(count, len(symmetry.colors), np.int8)
    words = np.zeros(count, np.intp)
    for hole in symmetry.holes:
        places = starts + pegs[hole]
        new = letters[places] < 0
        letters[places[new]] = unused[new]
        unused += new
        words = words * len(colors) + letters[places]
    return words
