import pytest

from mastermind.boards import LoneBoard
from mastermind.pegs import Answer, Clue
from mastermind.refusal import Refusal
from tests.support.rows import row

SECRET, MISS = row("ROYG"), row("RYBP")
BEGUN = LoneBoard(SECRET, limit=2).guess(1, MISS)
CRACKED, SPENT = BEGUN.guess(2, SECRET), BEGUN.guess(2, MISS)


def test_a_board_ends_when_it_is_cracked_or_its_guesses_are_spent():
    assert BEGUN.clues == (Clue(MISS, Answer(1, 1)),)
    outcomes = [(board.cracked, board.ended) for board in (BEGUN, CRACKED, SPENT)]
    assert outcomes == [(False, False), (True, True), (False, True)]


@pytest.mark.parametrize("board", [BEGUN, CRACKED, SPENT])
@pytest.mark.parametrize("why_closed", [None, "Too late."])
def test_a_repeat_changes_nothing_even_once_the_board_is_over(board, why_closed):
    assert board.guess(1, MISS, why_closed) is board


@pytest.mark.parametrize(
    ("board", "number", "why_closed", "code"),
    [
        (BEGUN, 1, None, "conflict"),
        (CRACKED, 1, "Too late.", "conflict"),
        (BEGUN, 3, None, "conflict"),
        (BEGUN, 2, "Too late.", "wrong_status"),
        (BEGUN, 3, "Too late.", "wrong_status"),
        (CRACKED, 3, None, "wrong_status"),
        (SPENT, 4, None, "wrong_status"),
    ],
)
def test_refusals(board, number, why_closed, code):
    with pytest.raises(Refusal) as refused:
        board.guess(number, SECRET, why_closed)
    assert refused.value.code == code
