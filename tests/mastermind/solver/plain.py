"""A search with no lower bounds, no symmetry and no NumPy, to hold the real one against."""

from collections import defaultdict
from functools import cache

from mastermind.pegs import score

CRACK = "crack"


def answer(code, guess):
    return CRACK if code == guess else "{0.black}{0.white}".format(score(code, guess))


def split(codes, answers):
    parts = defaultdict(list)
    for code, given in zip(codes, answers, strict=True):
        if given != CRACK:
            parts[given].append(code)
    return frozenset(map(tuple, parts.values()))


class PlainSearch:
    def __init__(self, guesses, codes):
        self.answers = {code: [answer(code, guess) for guess in guesses] for code in codes}
        self.best = cache(self._best)

    def after(self, codes, guess):
        return len(codes) + sum(map(self.best, split(codes, [answer(code, guess) for code in codes])))

    def _best(self, codes):
        columns = set(zip(*(self.answers[code] for code in codes), strict=True))
        splits = {split(codes, answers) for answers in columns} - {frozenset([codes])}
        return len(codes) + min(sum(map(self.best, parts)) for parts in splits)
