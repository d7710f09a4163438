"""Detects boosting: a rating raised by opponents who lose on purpose. Such a win is called fed.

Honest players also meet quitters, and newcomers who never return. So no one game is proof: a fed win
adds to the evidence, and a real contest takes from it. `python -m tests.load.boosting` measures the errors.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from mastermind.rating.effort import Effort
from mastermind.rating.evidence import first_run
from mastermind.rating.glicko import Strength
from mastermind.room.state import Result

THRESHOLD = 16.0
GAMES_WEIGHED = 100
OPPONENTS_TO_BE_LISTED = 5

_FED_BY_A_STRANGER = 1.5
_FED_BY_A_REGULAR = 1.2
_WORTHLESS_BELOW_BY = 400  # Points under a newcomer's rating.
_WON_FROM_A_STRANGER = 0.5
_ABORTED_BY_A_STRANGER = 0.7
_CONTESTED = -2.0
# Small, or members of a ring could clear each other by giving up in turn.
_OWN_GIVING_UP = -0.4


@dataclass(frozen=True, slots=True)
class Game:
    """A rated game, from one player's side. A stranger has had no rated result against anyone else."""

    result: Result
    effort: Effort
    opponent_effort: Effort
    is_stranger: bool
    opponent_rating: float


def evidence_of(game: Game) -> float:
    """Above 0 is evidence of boosting, and below 0 is evidence against."""
    if game.result == "void":
        stood_up = game.is_stranger and game.opponent_effort == "absent" != game.effort
        return _ABORTED_BY_A_STRANGER if stood_up else 0.0
    if game.result != "won":
        return _CONTESTED if game.effort == "tried" else _OWN_GIVING_UP
    if game.opponent_effort == "tried":
        return _WON_FROM_A_STRANGER if game.is_stranger else _CONTESTED
    if game.is_stranger:
        return _FED_BY_A_STRANGER
    # Someone who always quits has a low rating, and so has little to give.
    worth = 1 - (Strength().rating - game.opponent_rating) / _WORTHLESS_BELOW_BY
    return _FED_BY_A_REGULAR * min(max(worth, 0.0), 1.0)


def suspect_run(evidence: Iterable[float]) -> range | None:
    return first_run(evidence, THRESHOLD)
