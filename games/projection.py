"""How the guesses on a lone board are shown."""

from dataclasses import dataclass

from mastermind.pegs import Clue, Pegs


@dataclass(frozen=True)
class SoloGuess:
    number: int
    pegs: Pegs
    black: int
    white: int


def show_guesses(clues: tuple[Clue, ...]) -> list[SoloGuess]:
    return [
        SoloGuess(number, clue.pegs, clue.answer.black, clue.answer.white)
        for number, clue in enumerate(clues, start=1)
    ]
