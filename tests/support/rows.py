"""Rows of pegs written as letters: R O Y G B P, _ for blank, and pUrple, browN, Cyan and grEy."""

from functools import cache

from mastermind.pegs import COLORS, Answer, Clue
from mastermind.rule_sets import RULE_SETS

_LETTERS = dict(zip("ROYGBP_UNCE", COLORS, strict=True))
SALT = "0123456789abcdef" * 4


def row(letters):
    return tuple(_LETTERS[letter] for letter in letters)


@cache
def all_codes(rules):
    return tuple(RULE_SETS[rules].codes)


def fitting_codes(rules, clues):
    return list(RULE_SETS[rules].codes.fitting(clues))


def fitting_guess(rules, guesses):
    """A code that fits every answered guess, as the API shows them."""
    answered = (guess for guess in guesses if guess["black"] is not None)
    clues = (Clue(tuple(g["pegs"]), Answer(g["black"], g["white"])) for g in answered)
    codes = RULE_SETS[rules].codes.fitting(clues)
    return codes.nth(len(codes) // 2)


def other_than(pegs):
    """A row of the same length that is legal under every rule set of that length, and is not this one."""
    first, second = (row(letters[: len(pegs)]) for letters in ("ROYGB", "GYORB"))
    return first if tuple(pegs) != first else second
