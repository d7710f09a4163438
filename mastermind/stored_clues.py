"""How a board that stands alone is stored: a daily one, or a rated one that outlives its room."""

from pydantic import TypeAdapter

from mastermind.pegs import Clue
from mastermind.stored import Format

CLUES_FORMAT: Format[tuple[Clue, ...]] = Format(TypeAdapter(tuple[Clue, ...]))
