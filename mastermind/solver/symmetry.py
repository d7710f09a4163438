"""Games that differ only in the names of colours or the order of holes get the same canonical form."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from string import ascii_uppercase

from mastermind.pegs import Color, Pegs

# A guess, or a hint with None in its other holes.
Row = tuple[Color | None, ...]


@dataclass(frozen=True, slots=True)
class Symmetry:
    """A way to write rows down: the holes are read in this order, and `colors` are called A, B, C..."""

    holes: tuple[int, ...]
    colors: tuple[Color, ...]

    def including(self, row: Row) -> "Symmetry":
        """The same symmetry, with the next letters given to the row's new colours."""
        shown = (color for hole in self.holes if (color := row[hole]))
        return Symmetry(self.holes, tuple(dict.fromkeys((*self.colors, *shown))))

    def spell(self, row: Row) -> str:
        letters = dict(zip(self.including(row).colors, ascii_uppercase, strict=False))
        return "".join(letters[color] if (color := row[hole]) else "-" for hole in self.holes)

    def read(self, word: str, palette: tuple[Color, ...]) -> Pegs:
        """The inverse of `spell`. Letters not seen before take the unused colours of the palette in order."""
        colors = (*self.colors, *(color for color in palette if color not in self.colors))
        letters = (letter for _, letter in sorted(zip(self.holes, word, strict=True)))
        return tuple(colors[ascii_uppercase.index(letter)] for letter in letters)


@lru_cache(maxsize=512)
def symmetries(holes: int, rows: tuple[Row, ...]) -> tuple[Symmetry, ...]:
    """The symmetries that give these rows their canonical form: the spelling that is first alphabetically."""
    if not rows:
        return tuple(Symmetry(order, ()) for order in permutations(range(holes)))
    words = {symmetry: symmetry.spell(rows[-1]) for symmetry in symmetries(holes, rows[:-1])}
    first = min(words.values())
    return tuple(symmetry.including(rows[-1]) for symmetry, word in words.items() if word == first)


def equivalent(rows: tuple[Row, ...], one: Pegs, other: Pegs) -> bool:
    """Whether a symmetry that leaves the rows as they are turns one guess into the other."""
    return len({symmetries(len(row), (*rows, row))[0].spell(row) for row in (one, other)}) == 1
