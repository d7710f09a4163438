"""What the breaker knows at one point of a board."""

from dataclasses import dataclass

import numpy as np

from mastermind.pegs import HOLES, Clue, Hint, Pegs, Rules
from mastermind.solver.symmetry import Row
from mastermind.solver.table import Codes, Table, size, table_for, unpack


@dataclass(frozen=True, slots=True)
class Position:
    """`clues` has only those that ruled out some code, so a useless guess leaves the position unchanged."""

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
        """The position after each possible answer to the guess, except the answer that cracks the code."""
        parts = self.table.split(self.codes, self.table.index[guess])
        clues = (Clue(guess, answer) for answer in parts if not answer.cracks)
        return {clue: self._narrowed(clue, parts[clue.answer]) for clue in clues}

    def hinted(self, hint: Hint) -> "Position":
        """The position after a hint. Later guesses must keep the hinted peg, so it has a smaller table."""
        pegs = self.table.pegs
        table = Table(tuple(code for code in pegs if code[hint.hole - 1] == hint.color))
        kept = [table.index[pegs[code]] for code in unpack(self.codes).tolist() if pegs[code] in table.index]
        row = tuple(hint.color if hole + 1 == hint.hole else None for hole in range(HOLES))
        return Position(table, np.array(kept, np.uint16).tobytes(), self.clues, row)

    def _narrowed(self, clue: Clue, codes: Codes) -> "Position":
        if codes == self.codes:
            return self
        return Position(self.table, codes, (*self.clues, clue), self.hint_row)
