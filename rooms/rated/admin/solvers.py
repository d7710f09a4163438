"""The evidence that a player uses a solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log
from typing import Any, cast

from games.reviews import actions as reviews
from mastermind.pegs import Answer
from mastermind.rating import solvers
from mastermind.rule_sets import Rules
from mastermind.solver.report import GuessReview, Review
from rooms.models import Room
from rooms.rated.models import Flag, RatedBoard

_LATER_BOARDS = 20


@dataclass(frozen=True)
class WeighedGuess:
    """`chance` is that of a careful player finding a best guess. It is None unless the position is hard."""

    review: GuessReview
    answer: Answer
    chance: float | None


@dataclass(frozen=True)
class WeighedBoard:
    board: RatedBoard
    guesses: list[WeighedGuess]
    has_room: bool


def solver_evidence(flag: Flag) -> dict[str, Any]:
    boards = RatedBoard.objects.filter(rating__player=flag.player, evidence__isnull=False)
    boards = boards.select_related("rating").order_by("id")
    run = _weigh(list(boards.filter(id__range=(flag.first_board, flag.last_board))))
    later = _weigh(list(boards.filter(id__gt=flag.last_board).reverse()[:_LATER_BOARDS])[::-1])
    return {
        "odds": _rough(exp(flag.evidence)),
        "run": run,
        "run_totals": _totals(run),
        "later": later,
        "later_totals": _totals(later),
    }


def _weigh(boards: Sequence[RatedBoard]) -> list[WeighedBoard]:
    played = [(cast(Rules, board.rating.rules), board.load()) for board in boards]
    kept = set(Room.objects.filter(id__in=[board.room_id for board in boards]).values_list("id", flat=True))
    return [
        WeighedBoard(board, _weigh_guesses(rules, [c.answer for c in clues], review), board.room_id in kept)
        for board, (rules, clues), review in zip(boards, played, reviews.find_all(played), strict=True)
    ]


def _weigh_guesses(rules: Rules, answers: Sequence[Answer], review: Review) -> list[WeighedGuess]:
    return [
        WeighedGuess(guess, answer, solvers.chance_of_best(rules, guess))
        for guess, answer in zip(review.guesses, answers, strict=True)
    ]


def _totals(boards: Sequence[WeighedBoard]) -> dict[str, float]:
    hard = [guess for board in boards for guess in board.guesses if guess.chance]
    return {
        "hard": len(hard),
        "found": sum(guess.review.grade == "best" for guess in hard),
        "usual": sum(guess.chance or 0 for guess in hard),
    }


def _rough(number: float) -> int:
    """Rounds to one significant figure, since the odds come from a simulation."""
    return int(round(number, -int(log(number, 10))))
