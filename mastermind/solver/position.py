"""What the breaker knows at one point of a board."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from mastermind.pegs import Clue, Hint, Pegs
from mastermind.rule_sets import Rules
from mastermind.solver.symmetry import Row
from mastermind.solver.table import Codes, Table, review_table, size, table_for, unpack


@dataclass(frozen=True, slots=True)
class Position:
    """`clues` has only those that ruled out some code, so a useless guess leaves the position unchanged."""

    table: Table
    codes: Codes
    clues: tuple[Clue, ...] = ()
    hint_row: Row | None = None

    @classmethod
    def start(cls, rules: Rules) -> "Position":
        table = table_for(rules)
        return cls(table, table.everything)

    @property
    def count(self) -> int:
        return size(self.codes)

    @property
    def cells(self) -> int:
        """How many answers it takes to score every guess here."""
        return self.count * len(self.table.pegs)

    @property
    def rows(self) -> tuple[Row, ...]:
        guesses = tuple(clue.pegs for clue in self.clues)
        return (self.hint_row, *guesses) if self.hint_row else guesses

    def unlike_guesses(self) -> list[Pegs]:
        """One guess from each set of guesses that are equivalent here."""
        return list(compress(self.table.pegs, self.table.representative_guesses(self.rows)))

    def allows(self, clue: Clue) -> bool:
        return clue.answer in self.table.split(self.codes, self.table.codes.index(clue.pegs))

    def outcomes(self, guess: Pegs) -> dict[Clue, "Position"]:
        """The position after each possible answer to the guess, except the answer that cracks the code."""
        parts = self.table.split(self.codes, self.table.codes.index(guess))
        clues = (Clue(guess, answer) for answer in parts)
        return {clue: self._narrowed(clue, parts[clue.answer]) for clue in clues if not clue.cracks}

    def hinted(self, hint: Hint) -> "Position":
        """The position after a hint. Later guesses must keep the hinted peg, so it has a smaller table."""
        before = self.table.codes
        allowed = self.table.scorer.colors[hint.hole - 1] == before.colors.index(hint.color)
        members = unpack(self.codes)
        kept = (allowed.cumsum() - 1)[members[allowed[members]]].astype(np.uint16)
        row = tuple(hint.color if hole + 1 == hint.hole else None for hole in range(before.holes))
        return Position(
            review_table(before.having(hint.hole - 1, hint.color)), kept.tobytes(), self.clues, row
        )

    def _narrowed(self, clue: Clue, codes: Codes) -> "Position":
        if codes == self.codes:
            return self
        return Position(self.table, codes, (*self.clues, clue), self.hint_row)
