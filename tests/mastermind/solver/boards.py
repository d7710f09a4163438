"""Short ways to write and play boards, for the solver's tests and benchmark."""

from mastermind.pegs import Clue, score
from tests.support.rows import row

# The fewest guesses that crack every code, as published.
OPTIMA = {"distinct": 1446, "classic": 5625, "advanced": 11228, "kids": 854, "eight": 20471, "bulls": 26274}


def board(secret, guesses):
    """The true clues for guesses written as "RROY GBP_"."""
    return [Clue(row(word), score(row(secret), row(word))) for word in guesses.split()]


def play(choose, secret):
    """The clues of a game played to its crack."""
    clues = []
    while not clues or not clues[-1].cracks:
        assert len(clues) < 40, f"{secret} was never cracked"
        guess = choose(clues)
        clues.append(Clue(guess, score(secret, guess)))
    return clues
