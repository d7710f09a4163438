"""What the breaker knows at one point of a board."""

from dataclasses import dataclass

import numpy as np

from mastermind.pegs import HOLES, Clue, Hint, Pegs, Rules
from mastermind.solver.symmetry import Row
from mastermind.solver.table import Codes, Table, size, table_for, unpack


@dataclass(frozen=True, slots=True)
class Position:
    """`clues` holds only those that ruled a code out: a useless guess leaves the position as it was."""

    table: Table
    codes: Codes
    clues: tuple[Clue, ...] = ()
    hint_row: Row | None = None

    @classmethod
    def start(cls, rules: Rules) -> "Position":
        return cls(table_for(rules), table_for(rules).everything)

    @property
    def count(self) -> int:
        return size(self.codes)

    @property
    def rows(self) -> tuple[Row, ...]:
        guesses = tuple(clue.pegs for clue in self.clues)
        return (self.hint_row, *guesses) if self.hint_row else guesses

    def allows(self, clue: Clue) -> bool:
        return clue.answer in self.table.split(self.codes, self.table.index[clue.pegs])

    def outcomes(self, guess: Pegs) -> dict[Clue, "Position"]:
        """Where each possible answer to the guess leads, the crack left out."""
        parts = self.table.split(self.codes, self.table.index[guess])
        clues = (Clue(guess, answer) for answer in parts if not answer.cracks)
        return {clue: self._narrowed(clue, parts[clue.answer]) for clue in clues}

    def hinted(self, hint: Hint) -> "Position":
        """A hint binds guesses as well as the code, so play goes on in a smaller game."""
        pegs = self.table.pegs
        table = Table(tuple(code for code in pegs if code[hint.hole - 1] == hint.color))
        kept = [table.index[pegs[code]] for code in unpack(self.codes).tolist() if pegs[code] in table.index]
        row = tuple(hint.color if hole + 1 == hint.hole else None for hole in range(HOLES))
        return Position(table, np.array(kept, np.uint16).tobytes(), self.clues, row)

    def _narrowed(self, clue: Clue, codes: Codes) -> "Position":
        if codes == self.codes:
            return self
        return Position(self.table, codes, (*self.clues, clue), self.hint_row)
