"""Rows of pegs written as letters: R O Y G B P, and _ for blank."""

from mastermind.pegs import COLORS, Answer, Clue, fitting_codes

_LETTERS = dict(zip("ROYGBP_", COLORS, strict=True))
SALT = "0123456789abcdef" * 4


def row(letters):
    return tuple(_LETTERS[letter] for letter in letters)


def fitting_guess(rules, guesses):
    """A code that fits every answered guess, as the API shows them."""
    answered = (guess for guess in guesses if guess["black"] is not None)
    codes = fitting_codes(rules, (Clue(tuple(g["pegs"]), Answer(g["black"], g["white"])) for g in answered))
    return codes[len(codes) // 2]


def other_than(pegs):
    """A row that is legal under every rule set and is not this one."""
    return row("ROYG") if tuple(pegs) != row("ROYG") else row("GYOR")
