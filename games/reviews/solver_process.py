"""Runs the solver in a child process, so that it does not hold the server's GIL and delay guesses.

The child imports this module, so it must not import Django.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache

from mastermind.pegs import Clue, Hint, score
from mastermind.rule_sets import RATED_RULES, RULE_SETS, Rules
from mastermind.solver.report import Review

TIMEOUT_SECONDS = 20
_NICENESS = 5


class SolverHung(Exception):
    """The child gave no review in time, and has been replaced."""


def review(rules: Rules, clues: Sequence[Clue], hint: Hint | None) -> Review:
    try:
        return _ask(rules, clues, hint)
    except BrokenProcessPool:
        _child.cache_clear()
        return _ask(rules, clues, hint)


def _ask(rules: Rules, clues: Sequence[Clue], hint: Hint | None) -> Review:
    child = _child()
    try:
        return child.submit(_review, rules, clues, hint).result(TIMEOUT_SECONDS)
    except TimeoutError:
        _child.cache_clear()
        for process in list(child._processes.values()):  # Python 3.14 is the first with kill_workers().
            process.kill()
        raise SolverHung from None


def warm_up() -> None:
    """Starts the child and loads what most reviews need, so that the first is as quick as the rest."""
    for rules in RATED_RULES:
        code = RULE_SETS[rules].codes.nth(0)
        _child().submit(_review, rules, [Clue(code, score(code, code))], None)


@cache
def _child() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_prepare_child)


def _prepare_child() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    # A killed parent cannot end its children.
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _review(rules: Rules, clues: Sequence[Clue], hint: Hint | None) -> Review:
    # Imported here so that only the child loads NumPy.
    from mastermind.solver.review import review_board

    return review_board(rules, clues, hint)
