"""Colours, rule sets, and how a guess is scored against a code."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal, get_args

from mastermind.allowlist import Allowlisted
from mastermind.refusal import Refusal

Color = Literal["red", "orange", "yellow", "green", "blue", "pink", "blank"]
Rules = Literal["distinct", "classic", "advanced"]
Pegs = tuple[Color, ...]

HOLES = 4
COLORS: tuple[Color, ...] = get_args(Color)
RULE_SETS: tuple[Rules, ...] = get_args(Rules)
SYMBOLS: dict[Color, str] = dict(zip(COLORS, "●▲★■◆♥○", strict=True))
HEX: dict[Color, str] = dict(
    zip(COLORS, ("#d92d3a", "#f58a1f", "#f5d327", "#1f9d55", "#2f6fed", "#f291c8", "#d5d8de"), strict=True)
)


@dataclass(frozen=True, slots=True)
class Answer(Allowlisted):
    """`black` pegs are the right colour in the right hole; `white` ones are in the wrong hole."""

    black: int
    white: int

    SENT = ["black", "white"]

    @property
    def cracks(self) -> bool:
        return self.black == HOLES


@dataclass(frozen=True, slots=True)
class Clue:
    """A guess and the answer that it got."""

    pegs: Pegs
    answer: Answer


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


def palette(rules: Rules) -> tuple[Color, ...]:
    return COLORS if rules == "advanced" else COLORS[:-1]


def why_illegal(rules: Rules, pegs: Pegs) -> str | None:
    """Why the rule set forbids these pegs, or None if it allows them."""
    if "blank" in pegs and rules != "advanced":
        return f"blank is a colour only under advanced rules, and these are {rules}."
    if rules == "distinct" and len(set(pegs)) < len(pegs):
        return f"{max(pegs, key=pegs.count)} is used more than once, which distinct rules forbid."
    return None


def require_legal(rules: Rules, pegs: Pegs) -> None:
    if reason := why_illegal(rules, pegs):
        raise Refusal("invalid_pegs", reason)


@cache
def all_codes(rules: Rules) -> tuple[Pegs, ...]:
    return tuple(code for code in product(palette(rules), repeat=HOLES) if not why_illegal(rules, code))


def fitting_codes(rules: Rules, clues: Iterable[Clue]) -> list[Pegs]:
    """The legal codes that would have given every one of these answers."""
    fitting = _fitting(rules, clues)
    return [code for place, code in enumerate(all_codes(rules)) if fitting >> place & 1]


def any_code_fits(rules: Rules, clues: Iterable[Clue]) -> bool:
    return _fitting(rules, clues) != 0


# Below, a set of codes is an integer with one bit for each code in `all_codes`. That is fast enough to check
# every answer from a player's device as it arrives.
def _fitting(rules: Rules, clues: Iterable[Clue]) -> int:
    fitting = (1 << len(all_codes(rules))) - 1
    for clue in clues:
        pegs = list(enumerate(clue.pegs))
        in_place = (_with_peg(rules, hole, color) for hole, color in pegs)
        shared = (_with_at_least(rules, clue.pegs[: hole + 1].count(color), color) for hole, color in pegs)
        fitting = _in_exactly(clue.answer.black, in_place, fitting)
        fitting = _in_exactly(clue.answer.black + clue.answer.white, shared, fitting)
    return fitting


def _in_exactly(count: int, sets: Iterable[int], among: int) -> int:
    """The codes of `among` that are in exactly `count` of the sets."""
    by_count = [among]
    for members in sets:
        pairs = zip([*by_count, 0], [0, *by_count], strict=True)
        by_count = [(same & ~members) | (one_fewer & members) for same, one_fewer in pairs]
    return by_count[count] if 0 <= count < len(by_count) else 0


@cache
def _with_peg(rules: Rules, hole: int, color: Color) -> int:
    return sum(1 << place for place, code in enumerate(all_codes(rules)) if code[hole] == color)


@cache
def _with_at_least(rules: Rules, count: int, color: Color) -> int:
    return sum(1 << place for place, code in enumerate(all_codes(rules)) if code.count(color) >= count)
