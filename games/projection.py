"""How the guesses on a lone board are shown."""

from dataclasses import dataclass

from mastermind.boards import Clues
from mastermind.pegs import Pegs


@dataclass(frozen=True)
class SoloGuess:
    number: int
    pegs: Pegs
    black: int
    white: int


def show_guesses(clues: Clues) -> list[SoloGuess]:
    return [
        SoloGuess(number, clue.pegs, clue.answer.black, clue.answer.white)
        for number, clue in enumerate(clues, start=1)
    ]
