"""The book: the best guesses known, keyed by the canonical form of the clues that lead to them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mastermind.pegs import Clue, Pegs
from mastermind.rule_sets import RULE_SETS, Rules
from mastermind.solver.symmetry import Symmetry, symmetries

FORMAT_VERSION = 1
FOLDER = Path(__file__).parent / "strategies"


class Entry(NamedTuple):
    """A best guess, and the position's total if it is played."""

    pegs: Pegs
    total: int


@dataclass(slots=True)
class Book:
    """`lines` maps clues, such as "AABC:10 BDDE:02" (black, then white),
    to a guess and its total: "CABE 20".
    """

    rules: Rules
    lines: dict[str, str] = field(default_factory=dict)

    @property
    def opening(self) -> str:
        return self.lines[""].split()[0]

    @property
    def total(self) -> int:
        return int(self.lines[""].split()[1])

    def look_up(self, clues: Sequence[Clue]) -> Entry | None:
        symmetry, key = self._canonical_form(clues)
        if key not in self.lines:
            return None
        word, total = self.lines[key].split()
        return Entry(symmetry.read(word, RULE_SETS[self.rules].colors), int(total))

    def add(self, clues: Sequence[Clue], entry: Entry) -> None:
        symmetry, key = self._canonical_form(clues)
        self.lines[key] = f"{symmetry.spell(entry.pegs)} {entry.total}"

    def save(self, folder: Path) -> Path:
        lines = dict(sorted(self.lines.items()))
        text = json.dumps({"version": FORMAT_VERSION, "rules": self.rules, "lines": lines}, indent=0)
        path = folder / f"{self.rules}.json"
        # A running server may read the file at any moment, so it must never see half of one.
        temporary = path.with_suffix(".tmp")
        temporary.write_text(text + "\n", encoding="utf-8")
        return temporary.replace(path)

    def _canonical_form(self, clues: Sequence[Clue]) -> tuple[Symmetry, str]:
        symmetry = symmetries(RULE_SETS[self.rules].holes, tuple(clue.pegs for clue in clues))[0]
        return symmetry, " ".join(f"{symmetry.spell(c.pegs)}:{c.answer.black}{c.answer.white}" for c in clues)


def read_book(rules: Rules, folder: Path) -> Book:
    path = folder / f"{rules}.json"
    stored = json.loads(path.read_text(encoding="utf-8"))
    if stored["version"] != FORMAT_VERSION:
        raise ValueError(
            f"{path} has format {stored['version']}, not {FORMAT_VERSION}: run build_strategies."
        )
    return Book(rules, stored["lines"])


@cache
def book_for(rules: Rules) -> Book:
    return read_book(rules, FOLDER)
