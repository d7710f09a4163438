"""How bots choose a guess. A bot sees only its clues. This module needs no NumPy."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from operator import eq
from typing import Literal, get_args

from mastermind.pegs import HOLES, Clue, Pegs, Rules, all_codes, palette, score
from mastermind.solver.book import book_for
from mastermind.solver.symmetry import Symmetry

Level = Literal["easy", "medium", "perfect"]
Strategy = Callable[[Sequence[Clue]], Pegs]

LEVELS: tuple[Level, ...] = get_args(Level)
FORGETFULNESS = 0.35  # The chance that the easy bot ignores a clue.


def strategy(level: Level, rules: Rules, rng: random.Random) -> Strategy:
    """A function from clues to a legal guess. It has no memory, so each guess may use a new one."""
    if level == "perfect":
        return partial(_perfect, rules, _draw_opening(rules, rng))
    return partial(_casual, rules, rng, {"easy": FORGETFULNESS, "medium": 0.0}[level])


def _casual(rules: Rules, rng: random.Random, forgetfulness: float, clues: Sequence[Clue]) -> Pegs:
    remembered = [clue for clue in clues if rng.random() >= forgetfulness]
    codes = list(all_codes(rules))
    rng.shuffle(codes)
    return _first_fitting(codes, remembered, clues)


def _perfect(rules: Rules, opening: Pegs, clues: Sequence[Clue]) -> Pegs:
    if not clues:
        return opening
    # The book stops where at most two codes are left, and then either is a best guess.
    entry = book_for(rules).look_up(clues)
    return entry.pegs if entry else _first_fitting(all_codes(rules), clues, clues)


def _draw_opening(rules: Rules, rng: random.Random) -> Pegs:
    """The best opening, in colours and holes drawn at random."""
    colors = palette(rules)
    symmetry = Symmetry(tuple(rng.sample(range(HOLES), HOLES)), tuple(rng.sample(colors, len(colors))))
    return symmetry.read(book_for(rules).opening, colors)


def _first_fitting(codes: Sequence[Pegs], remembered: Sequence[Clue], board: Sequence[Clue]) -> Pegs:
    """The first untried code that fits the remembered clues. If a false answer left none, any untried one."""
    tried = {clue.pegs for clue in board}
    fitting: Iterator[Pegs] = iter(codes)
    # Blacks are far quicker to count than a whole answer, and rule out most codes.
    for test in (_has_blacks, _has_answer):
        for clue in remembered:
            fitting = filter(partial(test, clue), fitting)
    return next(code for code in chain(fitting, codes) if code not in tried)


def _has_blacks(clue: Clue, code: Pegs) -> bool:
    return sum(map(eq, code, clue.pegs)) == clue.answer.black


def _has_answer(clue: Clue, code: Pegs) -> bool:
    return score(code, clue.pegs) == clue.answer
