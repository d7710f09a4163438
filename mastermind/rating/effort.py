"""Whether a player tried, judged from the two boards of a rated race."""

from collections.abc import Sequence
from typing import Literal

from mastermind.pegs import Clue, score

# `absent`: made no guess. `gave_up`: stopped with the game open. `threw`: went on, but ignored the answers.
Effort = Literal["tried", "threw", "gave_up", "absent"]
QUIT: tuple[Effort, ...] = ("gave_up", "absent")

_OPENING = 2  # Good players often spend this many guesses on rows that cannot be the code.


def effort_of(own: Sequence[Clue], rival: Sequence[Clue], at_fault: bool) -> Effort:
    """`at_fault` says that the player resigned or ran out of time."""
    later = range(_OPENING, len(own))
    heeded = any(_fits(own[place], own[:place]) for place in later)
    if not at_fault:
        return "threw" if later and not heeded else "tried"
    if not own:
        return "absent"
    # Many concede once the rival has cracked the code and they have a single guess left to match it.
    was_beaten = bool(rival) and rival[-1].cracks and len(own) >= len(rival) - 1
    return "tried" if was_beaten and heeded else "gave_up"


def _fits(guess: Clue, earlier: Sequence[Clue]) -> bool:
    return all(score(guess.pegs, clue.pegs) == clue.answer for clue in earlier)
