"""Holds the solver to its bounds on time and memory, beside release 830bed9 on the same boards.

Times are processor time, and the least of three runs, so that other work on the machine disturbs them less.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import orjson

from mastermind.rule_sets import RATED_RULES, RULE_SETS
from mastermind.solver.bots import LEVELS
from tests.load.review_boards import hard_boards, usual_boards
from tests.support.release import ROOT, checked_out

RELEASE = "830bed9"
RUNS = 3
# How many times an `advanced` review another may take: at the median, and at worst.
FACTORS = {"eight": (10, 10), "bulls": (10, 10), "super": (25, 10)}
MOST_MEGABYTES = 300
MOST_DELAY_MS = 20


def run(source, *job):
    command = [sys.executable, "-P", Path(__file__).with_name("solver_timer.py")]
    variables = os.environ | {"PYTHONPATH": str(source)}
    return json.loads(subprocess.check_output(command, input=orjson.dumps(job), env=variables))


def together(sources, *job):
    """The processes share one core, so that a change in the machine's speed meets them alike."""
    with ThreadPoolExecutor(
        initializer=os.sched_setaffinity, initargs=(0, {min(os.sched_getaffinity(0))})
    ) as pool:
        return list(pool.map(lambda source: run(source, *job), sources))


def judge(name, figure, bound, unit="ms"):
    verdict = "ok" if figure <= bound else "OVER"
    print(f"  {name}: {figure:,.1f} {unit}, of {bound:,.1f} allowed: {verdict}", flush=True)


def review_costs(sources, rules):
    """For each source: the median and the worst of the usual boards, and the worst of the hard ones."""
    usual = usual_boards(rules)
    boards = [(rules, *one) for one in usual + hard_boards(rules)]
    turns = [together(sources, "reviews", boards) for _ in range(RUNS)]
    first = turns[0][0]
    print(f"{rules}: {sum(first['exact'][: len(usual)])} of {len(usual)} reviews are wholly exact")
    judge("memory", first["megabytes"], MOST_MEGABYTES, "MB")
    for results in zip(*turns, strict=True):
        times = [min(board) for board in zip(*(result["times"] for result in results), strict=True)]
        yield {
            "median": median(times[: len(usual)]),
            "worst": max(times[: len(usual)]),
            "hard boards": max(times[len(usual) :]),
        }


def released_rule_sets(release):
    """Gives the cost of an `advanced` review in the release."""
    costs = {}
    for rules in RATED_RULES:
        now, costs[rules] = review_costs([ROOT, release], rules)
        for name, figure in now.items():
            judge(f"a review, {name}", figure, costs[rules][name])
        turns = [together([ROOT, release], "proof", rules) for _ in range(RUNS)]
        judge("the proof", *map(min, zip(*turns, strict=True)))
    return costs["advanced"]


def main():
    with checked_out(RELEASE) as release:
        advanced = released_rule_sets(release)
    for rules in (rules for rules in RULE_SETS if rules not in RATED_RULES):
        (now,) = review_costs([ROOT], rules)
        at_median, at_worst = FACTORS.get(rules, (1, 1))
        for name, figure in now.items():
            judge(f"a review, {name}", figure, advanced[name] * (at_median if name == "median" else at_worst))
    print("every rule set's hard boards in one process")
    boards = [(rules, *one) for rules in RULE_SETS for one in hard_boards(rules)]
    judge("memory", run(ROOT, "reviews", boards * 2)["megabytes"], MOST_MEGABYTES, "MB")
    print("the slowest step in a new process, which is the longest that it can hold up another game")
    for rules in RULE_SETS:
        guesses, audits = zip(*(run(ROOT, "slowest_step", rules, level) for level in LEVELS), strict=True)
        judge(f"{rules}, a bot's guess", max(guesses), MOST_DELAY_MS)
        judge(f"{rules}, an audit", max(audits), MOST_DELAY_MS)
