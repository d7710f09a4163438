"""Sets of codes, as integers with one bit for each row of pegs.

They are quick enough, from their first use, to audit answers and choose bots' guesses beside live games.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import compress, product
from random import Random
from typing import Self

from mastermind.pegs import Clue, Color, Pegs


@dataclass(frozen=True, slots=True)
class CodeSet:
    """A row's bit is its number, when its pegs are read as digits and `colors` are the digits' names."""

    holes: int
    colors: tuple[Color, ...]
    bits: int

    @classmethod
    def of_all(cls, holes: int, colors: tuple[Color, ...]) -> Self:
        return cls(holes, colors, (1 << len(colors) ** holes) - 1)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __iter__(self) -> Iterator[Pegs]:
        return compress(product(self.colors, repeat=self.holes), map(int, reversed(f"{self.bits:b}")))

    def __contains__(self, row: Pegs) -> bool:
        is_row = len(row) == self.holes and set(row) <= set(self.colors)
        return is_row and bool(self.bits >> self._number(row) & 1)

    def draw(self, chance: Random) -> Pegs:
        """One of the codes, each as likely as any other."""
        return self.nth(chance.randrange(len(self)))

    def nth(self, place: int) -> Pegs:
        """The code at this place in the set's order, counting from 0."""
        numbers = range(self.bits.bit_length())
        number = bisect_right(numbers, place, key=lambda last: (self.bits & ((2 << last) - 1)).bit_count())
        base = len(self.colors)
        return tuple(self.colors[number // base**power % base] for power in reversed(range(self.holes)))

    def index(self, code: Pegs) -> int:
        """The inverse of `nth`."""
        return (self.bits & ((1 << self._number(code)) - 1)).bit_count()

    def colors_in(self, hole: int) -> list[Color]:
        """The colours that some code has in this hole, which counts from 0."""
        return [color for color in self.colors if self.having(hole, color)]

    def fitting(self, clues: Iterable[Clue]) -> Self:
        """The codes that would have given every one of these answers."""
        bits = self.bits
        for clue in clues:
            pegs = list(enumerate(clue.pegs))
            shared = (self._with_at_least(clue.pegs[: hole + 1].count(color), color) for hole, color in pegs)
            bits = _in_exactly(clue.answer.black, (self._with_peg(*peg) for peg in pegs), bits)
            bits = _in_exactly(clue.answer.black + clue.answer.white, shared, bits)
        return replace(self, bits=bits)

    def having(self, hole: int, color: Color) -> Self:
        return replace(self, bits=self.bits & self._with_peg(hole, color))

    def without(self, rows: Iterable[Pegs]) -> Self:
        bits = self.bits
        for row in rows:
            bits &= ~(1 << self._number(row))
        return replace(self, bits=bits)

    def without_repeats(self) -> Self:
        bits = self.bits
        for color in self.colors:
            bits &= ~self._with_at_least(2, color)
        return replace(self, bits=bits)

    def _number(self, row: Pegs) -> int:
        return reduce(lambda number, peg: number * len(self.colors) + self.colors.index(peg), row, 0)

    def _with_peg(self, hole: int, color: Color) -> int:
        return _with_digit(self.holes, len(self.colors), hole, self.colors.index(color))

    def _with_at_least(self, count: int, color: Color) -> int:
        return _with_digit_at_least(self.holes, len(self.colors), count, self.colors.index(color))


def _in_exactly(count: int, sets: Iterable[int], among: int) -> int:
    """The codes of `among` that are in exactly `count` of the sets."""
    by_count = [among]
    for members in sets:
        pairs = zip([*by_count, 0], [0, *by_count], strict=True)
        by_count = [(same & ~members) | (one_fewer & members) for same, one_fewer in pairs]
    return by_count[count] if 0 <= count < len(by_count) else 0


@cache
def _with_digit(holes: int, base: int, hole: int, digit: int) -> int:
    """The numbers that have this digit in this hole. They come in runs of equal length, evenly spaced."""
    run = base ** (holes - 1 - hole)
    period = "0" * (run * (base - 1 - digit)) + "1" * run + "0" * (run * digit)
    return int(period * base**hole, 2)


@cache
def _with_digit_at_least(holes: int, base: int, count: int, digit: int) -> int:
    sets = [_with_digit(holes, base, hole, digit) for hole in range(holes)]
    everything: int = (1 << base**holes) - 1
    return everything - sum(_in_exactly(fewer, sets, everything) for fewer in range(count))
