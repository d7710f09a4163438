"""Prints the solver's figures: `python -m tests.load.solver`. It takes about two minutes.

Times are processor time, so that other work on the machine disturbs them less.
"""

import json
import random
import subprocess
import sys
from itertools import compress
from statistics import mean, median
from time import process_time

from mastermind.pegs import Clue, Hint, score
from mastermind.rule_sets import RULE_SETS
from mastermind.solver.book import book_for
from mastermind.solver.bots import LEVELS, strategy
from mastermind.solver.evaluator import ALWAYS_EXACT_UP_TO, estimate
from mastermind.solver.position import Position
from mastermind.solver.review import review_board
from tests.mastermind.solver.boards import board, play
from tests.support.rows import all_codes

BOARDS = 100
# The costliest boards that a hill climb on the search's work has found.
HARD_BOARDS = {
    "distinct": [("ROPY", "YGBO YGBP YGBR GRBY YBGR GYBP OYBR GOYB BYGP BYRP BYOG BPOG")],
    "classic": [("YBYR", "GGGG RGOG ROGO GGBP RPOB GGPB OGPB OPOG OYBO RPBB OBPY PPRG")],
    "advanced": [
        ("_P_O", "RRRR GRRG RGYR RRYR OGRG YORY YOYY BOYY GBGG G_GG YOYB OPRB"),
        ("YY_O", "GGGG R_GG RGG_ POPP ___R G_PP ORPP _GPG _GPO RO_G YOPR GRYO"),
        ("BRY_", "OYGG OYGO OYGY YRYG YOOG YR_G YROG GROP YROP O_YY RGYR RRYP"),
    ],
}
FRESH_PROCESS = """
import json, random, time, psutil
process = psutil.Process()
memory, start = process.memory_info().rss, time.process_time()
{}
print(json.dumps([time.process_time() - start, process.memory_info().rss - memory]))
"""
FIRST_GUESS = "from mastermind.solver.bots import strategy; strategy('perfect', {!r}, random.Random())([])"
FIRST_REVIEW = """
from mastermind.solver.review import review_board
from tests.mastermind.solver.boards import board
review_board({!r}, board({!r}, {!r}))
"""


def timed(times, function, *arguments):
    start = process_time()
    result = function(*arguments)
    times.append(1000 * (process_time() - start))
    return result


def report_bot(rules, level):
    rng, times = random.Random(1), []

    def choose(clues):
        # Every perfect game gets the same opening, so that together they are one strategy.
        source = random.Random(1) if level == "perfect" else rng
        return timed(times, lambda: strategy(level, rules, source)(clues))

    lengths = [len(play(choose, secret)) for secret in all_codes(rules)]
    print(
        f"  {level} bot: {sum(lengths):,} guesses, mean {mean(lengths):.3f}, most {max(lengths)};"
        f" {mean(times):.1f} ms a guess"
    )


def wandering_board(rules, rng):
    """Twelve random guesses; half of these boards have a hint."""
    secret, hole, after = rng.choice(all_codes(rules)), rng.randrange(4), rng.randrange(4)
    hint = rng.choice([None, Hint(hole + 1, secret[hole], after)])
    free = [code for code in all_codes(rules) if code != secret]
    bound = [code for code in free if code[hole] == secret[hole]] if hint else free
    guesses = rng.choices(free, k=after) + rng.choices(bound, k=12 - after)
    return [Clue(guess, score(secret, guess)) for guess in guesses], hint


def report_reviews(rules):
    rng = random.Random(1)
    beginner = strategy("easy", rules, rng)
    kinds = {
        "easy bot's": [(play(beginner, rng.choice(all_codes(rules)))[:12], None) for _ in range(BOARDS)],
        "random": [wandering_board(rules, rng) for _ in range(BOARDS)],
        "hard": [(board(*hard), None) for hard in HARD_BOARDS[rules]],
    }
    review_board(rules, [])
    for kind, boards in kinds.items():
        times = []
        exact = sum(timed(times, review_board, rules, *one).exact for one in boards)
        print(
            f"  reviews of {kind} boards: median {median(times):.0f} ms, worst {max(times):.0f} ms;"
            f" {exact} of {len(boards)} exact"
        )


def report_estimates(rules):
    """Estimates the large positions after one guess, where the truth is known."""
    start, errors = Position.start(rules), []
    for opening in compress(start.table.pegs, start.table.representative_guesses(())):
        for position in start.outcomes(opening).values():
            if position.count > ALWAYS_EXACT_UP_TO:
                plan = estimate(position)
                errors.append((plan.total - book_for(rules).look_up(position.clues).total) / position.count)
    print(f"  estimates of {len(errors)} positions: {mean(errors):.3f} too high, at worst {max(errors):.3f}")


def report_fresh_process(name, code):
    runs = [subprocess.check_output([sys.executable, "-c", FRESH_PROCESS.format(code)]) for _ in range(3)]
    seconds, memory = map(median, zip(*map(json.loads, runs), strict=True))
    print(f"  new process, {name}: {1000 * seconds:.0f} ms, {memory / 2**20:.0f} MiB")


def main():
    for rules in RULE_SETS:
        print(rules)
        for level in LEVELS:
            report_bot(rules, level)
        report_reviews(rules)
        report_estimates(rules)
        report_fresh_process("first bot guess", FIRST_GUESS.format(rules))
        report_fresh_process("empty review", FIRST_REVIEW.format(rules, "ROYG", ""))
        report_fresh_process("hard review", FIRST_REVIEW.format(rules, *HARD_BOARDS[rules][-1]))


if __name__ == "__main__":
    main()
