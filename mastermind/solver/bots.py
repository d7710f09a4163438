"""How bots choose a guess. A bot sees only its clues. This module needs no NumPy."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, get_args

from mastermind.code_sets import CodeSet
from mastermind.pegs import Clue, Pegs
from mastermind.rule_sets import RULE_SETS, Rules, RuleSet
from mastermind.solver.book import book_for
from mastermind.solver.symmetry import Symmetry

Level = Literal["easy", "medium", "perfect"]
Strategy = Callable[[Sequence[Clue]], Pegs]

LEVELS: tuple[Level, ...] = get_args(Level)
FORGETFULNESS = 0.35  # The chance that the easy bot ignores a clue.


def strategy(level: Level, rules: Rules, rng: random.Random) -> Strategy:
    """A function from clues to a legal guess. It has no memory, so each guess may use a new one."""
    rule_set = RULE_SETS[rules]
    if level == "perfect":
        return partial(_perfect, rule_set, _draw_opening(rule_set, rng))
    return partial(_casual, rule_set, rng, {"easy": FORGETFULNESS, "medium": 0.0}[level])


def _casual(rule_set: RuleSet, rng: random.Random, forgetfulness: float, clues: Sequence[Clue]) -> Pegs:
    remembered = [clue for clue in clues if rng.random() >= forgetfulness]
    return _worth_trying(rule_set, remembered, clues).draw(rng)


def _perfect(rule_set: RuleSet, opening: Pegs, clues: Sequence[Clue]) -> Pegs:
    if not clues:
        return opening
    # The book stops where at most two codes are left, and then either is a best guess.
    entry = book_for(rule_set.name).look_up(clues)
    return entry.pegs if entry else _worth_trying(rule_set, clues, clues).nth(0)


def _draw_opening(rule_set: RuleSet, rng: random.Random) -> Pegs:
    """The best opening, in colours and holes drawn at random."""
    holes, colors = rule_set.holes, rule_set.colors
    symmetry = Symmetry(tuple(rng.sample(range(holes), holes)), tuple(rng.sample(colors, len(colors))))
    return symmetry.read(book_for(rule_set.name).opening, colors)


def _worth_trying(rule_set: RuleSet, remembered: Sequence[Clue], board: Sequence[Clue]) -> CodeSet:
    """The untried codes that fit the remembered clues. If a false answer left none, every untried one."""
    untried = rule_set.codes.without(clue.pegs for clue in board)
    return untried.fitting(remembered) or untried
