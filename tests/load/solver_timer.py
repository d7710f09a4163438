"""Times one job of the solver in a new process: a JSON job comes in, and its figures go out.

It is also run on a release's source, so it imports only what the release has too.
"""

import json
import random
import re
import sys
from pathlib import Path
from time import process_time

from mastermind.pegs import Answer, Clue, Hint, score


def timed(function, *arguments):
    start = process_time()
    result = function(*arguments)
    return 1000 * (process_time() - start), result


def reviews(boards):
    from mastermind.solver.review import review_board

    review_board(boards[0][0], [])  # The server starts its solver before anyone asks.
    times, exact = [], []
    for rules, rows, hint in boards:
        clues = [Clue(tuple(row["pegs"]), Answer(**row["answer"])) for row in rows]
        milliseconds, review = timed(review_board, rules, clues, hint and Hint(**hint))
        times.append(milliseconds)
        exact.append(review.exact)
    # `getrusage` would count the memory of the process that started this one.
    peak_kib = int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1])
    return {"times": times, "exact": exact, "megabytes": peak_kib * 1024 / 1e6}


def proof(rules):
    from mastermind.solver.builder import build_book

    return timed(build_book, rules)[0]


def slowest_step(rules, level):
    """The slowest guess of a bot, and the slowest audit, in a process's first 200 games."""
    from mastermind.rule_sets import RULE_SETS
    from mastermind.solver.bots import strategy

    rng, guesses, audits = random.Random(1), [], []
    for _ in range(200):
        clues, secret = [], None
        while not (clues and clues[-1].cracks):
            milliseconds, pegs = timed(lambda board: strategy(level, rules, rng)(board), clues)
            secret = secret or RULE_SETS[rules].codes.draw(rng)
            clues.append(Clue(pegs, score(secret, pegs)))
            guesses.append(milliseconds)
            audits.append(timed(RULE_SETS[rules].codes.fitting, clues)[0])
    return max(guesses), max(audits)


if __name__ == "__main__":
    name, *arguments = json.load(sys.stdin)
    print(json.dumps(globals()[name](*arguments)))
