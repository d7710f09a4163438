"""Reviews a board: each guess beside a best one, and the result split into skill and luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from mastermind.pegs import Clue, Hint, score
from mastermind.rule_sets import RULE_SETS, Rules
from mastermind.solver.evaluator import Evaluator, Value
from mastermind.solver.position import Position
from mastermind.solver.report import Grade, GuessReview, Review

# In the search's units of work, not in seconds, so that a review is the same on any machine, under any load.
WORK_BUDGET = 15_000
_WHOLLY_EXACT_UP_TO = 400  # A rule set with this many codes or fewer is quick to solve, so needs no budget.
# For each grade, how many more guesses than the best one it may need on average.
GRADES: dict[Grade, Fraction] = {"best": Fraction(0), "good": Fraction(1, 10), "inaccuracy": Fraction(3, 10)}


@dataclass(frozen=True, slots=True)
class _Turn:
    codes_before: int
    codes_after: int
    played: Value
    best: Value

    @property
    def loss(self) -> Fraction:
        return Fraction(self.played.total - self.best.total, self.codes_before)


@dataclass(frozen=True, slots=True)
class _Stretch:
    """The turns before a hint, or after it, and the mean guesses still needed at each end."""

    turns: list[_Turn]
    needed_first: Fraction
    needed_last: Fraction
    exact: bool

    @property
    def skill(self) -> Fraction:
        return -sum((turn.loss for turn in self.turns), Fraction(0))

    @property
    def luck(self) -> Fraction:
        """How many guesses the actual answers saved, compared with each guess's average answer."""
        needed = [Fraction(turn.best.total, turn.codes_before) for turn in self.turns] + [self.needed_last]
        average = [Fraction(turn.played.total, turn.codes_before) - 1 for turn in self.turns]
        return sum(average, Fraction(0)) - sum(needed[1:])


def review_board(rules: Rules, clues: Sequence[Clue], hint: Hint | None = None) -> Review:
    """Raises ValueError unless the guesses are legal and some code fits all of the clues and the hint."""
    stretches = [_evaluate(rules, *walk) for walk in _walks(rules, clues, hint)]
    turns = [turn for stretch in stretches for turn in stretch.turns]
    first, last = stretches[0], stretches[-1]
    return Review(
        guesses=tuple(_describe(clues[:number], turn) for number, turn in enumerate(turns, 1)),
        par=float(first.needed_first),
        skill=float(sum(stretch.skill for stretch in stretches)),
        luck=float(sum(stretch.luck for stretch in stretches)),
        hint_gain=0.0 if first is last else float(first.needed_last - last.needed_first),
        remaining=float(last.needed_last),
        exact=all(stretch.exact for stretch in stretches),
    )


def grade(loss: Fraction) -> Grade:
    return next((name for name, most in GRADES.items() if loss <= most), "mistake")


# Each clue with the position in which it was played; then the final position, or None after a crack.
_Walk = tuple[list[tuple[Position, Clue]], Position | None]


def _walks(rules: Rules, clues: Sequence[Clue], hint: Hint | None) -> list[_Walk]:
    if hint is None or hint.after > len(clues):
        return [_walk(Position.start(rules), clues)]
    steps, end = _walk(Position.start(rules), clues[: hint.after])
    hinted = end.hinted(hint) if end else None
    if hinted is None or not hinted.count:
        raise ValueError(f"No hidden code fits {hint}.")
    return [(steps, end), _walk(hinted, clues[hint.after :])]


def _walk(position: Position | None, clues: Sequence[Clue]) -> _Walk:
    steps = []
    for clue in clues:
        if position is None or clue.pegs not in position.table.codes:
            raise ValueError(f"{clue.pegs} could not have been guessed here.")
        if not position.allows(clue):
            raise ValueError(f"No code fits the clues up to {clue}.")
        steps.append((position, clue))
        position = position.outcomes(clue.pegs).get(clue)
    return steps, position


def _evaluate(rules: Rules, steps: list[tuple[Position, Clue]], end: Position | None) -> _Stretch:
    positions = [position for position, _ in steps] + ([end] if end else [])
    is_small = len(RULE_SETS[rules].codes) <= _WHOLLY_EXACT_UP_TO
    evaluator = Evaluator(rules, positions[0].table, inf if is_small else WORK_BUDGET)
    last = evaluator.best(end) if end else None
    needed_last = Fraction(last.total, end.count) if end and last else Fraction(0)
    # Backwards, so that the budget is spent first on the small positions, which are the cheapest to solve.
    turns: list[_Turn] = []
    codes_after = end.count if end else 1
    for position, clue in reversed(steps):
        turns.insert(0, _Turn(position.count, codes_after, *evaluator.compare(position, clue.pegs)))
        codes_after = position.count
    needed_first = Fraction(turns[0].best.total, turns[0].codes_before) if turns else needed_last
    values = [value for turn in turns for value in (turn.played, turn.best)] + ([last] if last else [])
    return _Stretch(turns, needed_first, needed_last, all(value.exact for value in values))


def _describe(clues: Sequence[Clue], turn: _Turn) -> GuessReview:
    """Reviews the last of these clues."""
    *earlier, clue = clues
    return GuessReview(
        number=len(clues),
        pegs=clue.pegs,
        codes_before=turn.codes_before,
        codes_after=turn.codes_after,
        contradicts=tuple(n for n, row in enumerate(earlier, 1) if score(clue.pegs, row.pegs) != row.answer),
        expected_guesses=turn.played.total / turn.codes_before,
        best_pegs=turn.best.pegs,
        best_expected_guesses=turn.best.total / turn.codes_before,
        exact=turn.played.exact and turn.best.exact,
        grade=grade(turn.loss),
    )
