"""How well the bots play, and how far the estimates of a review are from the truth."""

import random
from collections import defaultdict
from itertools import islice
from statistics import mean

from mastermind.rule_sets import RULE_SETS
from mastermind.solver.book import book_for
from mastermind.solver.bots import LEVELS, strategy
from mastermind.solver.evaluator import ALWAYS_EXACT_UP_TO, Evaluator
from mastermind.solver.planner import Planner
from mastermind.solver.position import Position
from mastermind.solver.search import Search
from tests.mastermind.solver.boards import play

SOLVED_UP_TO = 150  # Under `super`, positions of this many codes take seconds to solve.
SAMPLE = 60


def report_bot(rules, level):
    rng = random.Random(1)
    choose = strategy(level, rules, rng)
    lengths = [len(play(choose, secret)) for secret in RULE_SETS[rules].codes]
    print(f"  {level} bot: {sum(lengths):,} guesses, mean {mean(lengths):.3f}, most {max(lengths)}")


def after_one_guess(rules):
    """The large positions that follow any opening, each with its stored total."""
    start = Position.start(rules)
    for opening in start.unlike_guesses():
        for position in start.outcomes(opening).values():
            if position.count > ALWAYS_EXACT_UP_TO:
                yield position, book_for(rules).look_up(position.clues).total


def met_in_play(rules, fewest, most):
    """Positions of these sizes from games of the medium bot."""
    rng, start = random.Random(1), Position.start(rules)
    while True:
        position = start
        for clue in play(strategy("medium", rules, rng), RULE_SETS[rules].codes.draw(rng))[:-1]:
            position = position.outcomes(clue.pegs)[clue]
            if fewest <= position.count <= most:
                yield position


def solved(rules):
    for position in islice(met_in_play(rules, ALWAYS_EXACT_UP_TO + 1, SOLVED_UP_TO), SAMPLE):
        yield position, Search(position.table).solve(position.codes, position.rows).total


def carefully_planned(rules):
    """Positions that are too large to solve, as they follow a second guess."""
    for position in islice(met_in_play(rules, SOLVED_UP_TO + 1, 2000), SAMPLE):
        yield position, Planner(position.table).plan(position.codes, position.rows, effort=1).total


def report_estimates(rules, against, known):
    errors = defaultdict(list)
    for position, total in known:
        estimate = Evaluator(rules, position.table, work_budget=0).estimate(position)
        errors[estimate.basis].append((estimate.total - total) / position.count)
    for basis, some in sorted(errors.items()):
        spread = f"from {min(some):+.3f} to {max(some):+.3f}"
        print(f"  {len(some)} {basis}s against {against}: {mean(map(abs, some)):.3f} off, {spread}")


def main():
    for rules, rule_set in RULE_SETS.items():
        print(rules, flush=True)
        for level in LEVELS:
            report_bot(rules, level)
        report_estimates(
            rules, "the truth" if rule_set.proven else "the stored totals", after_one_guess(rules)
        )
        if not rule_set.proven:
            report_estimates(rules, "the truth", solved(rules))
            report_estimates(rules, "careful plans", carefully_planned(rules))
