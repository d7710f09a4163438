"""Numbered guesses, and the lone board: one that is played against the server, outside any room.

A client numbers each guess from 1. If a reply is lost it sends the same guess again, which changes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from pydantic import TypeAdapter

from mastermind.pegs import Clue, Pegs, score
from mastermind.refusal import Refusal
from mastermind.stored import Format

Clues = tuple[Clue, ...]

# For guesses that are stored without their secret: a daily board's, or a rated board's.
CLUES_FORMAT: Format[Clues] = Format(TypeAdapter(Clues))


@dataclass(frozen=True)
class LoneBoard:
    """A secret, how many guesses it allows, and those made so far. The caller checks that pegs are legal."""

    secret: Pegs
    limit: int
    clues: Clues = ()

    @property
    def cracked(self) -> bool:
        return bool(self.clues) and self.clues[-1].cracks

    @property
    def ended(self) -> bool:
        return self.cracked or len(self.clues) >= self.limit

    def guess(self, number: int, pegs: Pegs, why_closed: str | None = None) -> Self:
        """The board after this guess, or the same board if the guess is a repeat.

        `why_closed` is the caller's own reason to refuse a new guess, such as a deadline that has passed.
        """
        if is_repeat([clue.pegs for clue in self.clues], number, pegs):
            return self
        if why_closed:
            raise Refusal("wrong_status", why_closed)
        if self.ended:
            outcome = "you cracked it" if self.cracked else f"you have made all {self.limit} guesses"
            raise Refusal("wrong_status", f"This board is over: {outcome}.")
        require_next(number, len(self.clues) + 1)
        return replace(self, clues=(*self.clues, Clue(pegs, score(self.secret, pegs))))


def is_repeat(guesses: Sequence[Pegs], number: int, pegs: Pegs) -> bool:
    """Whether this guess was already made. Refuses it if its number was used for other pegs."""
    if number > len(guesses):
        return False
    if guesses[number - 1] != pegs:
        raise Refusal("conflict", f"Guess {number} was made with other pegs.")
    return True


def require_next(number: int, expected: int) -> None:
    if number > expected:
        raise Refusal("conflict", f"The next number on this board is {expected}, not {number}.")
