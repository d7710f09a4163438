"""Simulated players for the solver detector's test and benchmark."""

from mastermind.rating.solvers import evidence_of_board, suspect_run
from mastermind.solver.bots import strategy
from mastermind.solver.review import review_board
from tests.mastermind.solver.boards import play
from tests.support.rows import all_codes

GUESS_LIMIT = 10


def reviewed_board(rules, level, learned, rng):
    """A bot's board, whose first `learned` guesses are the perfect bot's.

    The perfect bot's board is cut short as a race against the medium bot would cut it.
    """
    by_heart, own = strategy("perfect", rules, rng), strategy(level, rules, rng)
    clues = play(
        lambda clues: (by_heart if len(clues) < learned else own)(clues), rng.choice(all_codes(rules))
    )
    if level == "perfect":
        clues = clues[: len(play(strategy("medium", rules, rng), rng.choice(all_codes(rules))))]
    return review_board(rules, clues[:GUESS_LIMIT])


def boards_until_flagged(rules, reviews, players, boards, rng):
    """For each of the players who is flagged, after how many boards. Each draws theirs from the reviews."""
    pool = [evidence_of_board(rules, review) for review in reviews]
    runs = (suspect_run(rng.choices(pool, k=boards)) for _ in range(players))
    return [run.stop for run in runs if run]
