"""Colours, and how a guess is scored against a code."""

from dataclasses import dataclass
from typing import Literal, get_args

from mastermind.allowlist import Allowlisted

# Clients read this list by position, so it grows only at its end.
Color = Literal[
    "red", "orange", "yellow", "green", "blue", "pink", "blank", "purple", "brown", "cyan", "grey"
]
Pegs = tuple[Color, ...]

COLORS: tuple[Color, ...] = get_args(Color)
# Each colour has its own symbol, for colour-blind players.
SYMBOLS: dict[Color, str] = dict(zip(COLORS, "●▲★■◆♥○✚▬☾⧗", strict=True))
HEX: dict[Color, str] = {
    "red": "#d92d3a",
    "orange": "#f58a1f",
    "yellow": "#f5d327",
    "green": "#1f9d55",
    "blue": "#2f6fed",
    "pink": "#f291c8",
    "blank": "#d5d8de",
    "purple": "#7a35b8",
    "brown": "#7d4a21",
    "cyan": "#4fd6e6",
    "grey": "#69707c",
}


@dataclass(frozen=True, slots=True)
class Answer(Allowlisted):
    """`black` pegs are the right colour in the right hole; `white` ones are in the wrong hole."""

    black: int
    white: int

    SENT = ["black", "white"]


@dataclass(frozen=True, slots=True)
class Clue:
    """A guess and the answer that it got."""

    pegs: Pegs
    answer: Answer

    @property
    def cracks(self) -> bool:
        return self.answer.black == len(self.pegs)


@dataclass(frozen=True, slots=True)
class Hint:
    """A peg of the code (`hole` counts from 1), shown once `after` guesses had been made."""

    hole: int
    color: Color
    after: int


def score(secret: Pegs, guess: Pegs) -> Answer:
    black = sum(a == b for a, b in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(color), guess.count(color)) for color in set(guess))
    return Answer(black, shared - black)
