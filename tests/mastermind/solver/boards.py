"""Short ways to write and play boards, for the solver's tests and benchmark."""

from mastermind.pegs import COLORS, Clue, score

LETTERS = dict(zip("ROYGBP_", COLORS, strict=True))


def row(word):
    return tuple(LETTERS[letter] for letter in word)


def board(secret, guesses):
    """The true clues for guesses written as "RROY GBP_"."""
    return [Clue(row(word), score(row(secret), row(word))) for word in guesses.split()]


def play(choose, secret):
    """The clues of a game played to its crack."""
    clues = []
    while not clues or not clues[-1].answer.cracks:
        assert len(clues) < 40, f"{secret} was never cracked"
        guess = choose(clues)
        clues.append(Clue(guess, score(secret, guess)))
    return clues
