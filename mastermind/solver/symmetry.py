"""Renaming the colours and reordering the holes changes nothing in a game. This finds the common form."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from string import ascii_uppercase

from mastermind.pegs import HOLES, Color, Pegs

# A guess, or a hint with None in its other holes.
Row = tuple[Color | None, ...]


@dataclass(frozen=True, slots=True)
class Frame:
    """A way to write rows down: the holes are read in this order, and `colors` are called A, B, C..."""

    holes: tuple[int, ...]
    colors: tuple[Color, ...]

    def including(self, row: Row) -> "Frame":
        """The same frame, with the next letters given to the row's new colours."""
        shown = (color for hole in self.holes if (color := row[hole]))
        return Frame(self.holes, tuple(dict.fromkeys((*self.colors, *shown))))

    def spell(self, row: Row) -> str:
        letters = dict(zip(self.including(row).colors, ascii_uppercase, strict=False))
        return "".join(letters[color] if (color := row[hole]) else "-" for hole in self.holes)

    def read(self, word: str, palette: tuple[Color, ...]) -> Pegs:
        """The row that is spelt so. Letters new to the frame take the palette's unused colours in order."""
        colors = (*self.colors, *(color for color in palette if color not in self.colors))
        return tuple(colors[ascii_uppercase.index(word[self.holes.index(hole)])] for hole in range(HOLES))


@lru_cache(maxsize=512)
def frames(rows: tuple[Row, ...]) -> tuple[Frame, ...]:
    """The frames whose spelling of these rows comes first in the alphabet. Equivalent games share it."""
    if not rows:
        return tuple(Frame(holes, ()) for holes in permutations(range(HOLES)))
    words = {frame: frame.spell(rows[-1]) for frame in frames(rows[:-1])}
    first = min(words.values())
    return tuple(frame.including(rows[-1]) for frame, word in words.items() if word == first)


def equivalent(rows: tuple[Row, ...], one: Pegs, other: Pegs) -> bool:
    """Whether a symmetry that leaves the rows as they are turns one guess into the other."""
    return frames((*rows, one))[0].spell(one) == frames((*rows, other))[0].spell(other)
