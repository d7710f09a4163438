import pytest

from mastermind.room.state import Scores
from tests.support.rows import row
from tests.support.table import Table


def play(guesses_per_board, **settings):
    table = Table.started(mode="match", rounds=len(guesses_per_board) // 2, guess_limit=8, **settings)
    for board, guesses in enumerate(guesses_per_board, start=1):
        table.lock(board, "RRGG")
        table.crack(board, on_guess=guesses) if guesses else table.miss(board, times=8)
        if table.state.settings.keeper == "device":
            table.reveal(board)
    return table


@pytest.mark.parametrize("keeper", ["server", "device"])
@pytest.mark.parametrize(
    ("scoring", "guesses", "result"),
    [
        ("best_round", [2, 3, None, 3], ("guest", "lower_score")),
        ("total", [2, 3, None, 3], ("host", "lower_score")),
        ("best_round", [2, 4, 5, 2], ("host", "lower_score")),
        ("best_round", [2, 4, 4, 2], (None, "draw")),
        ("total", [1, 3, 5, 3], (None, "draw")),
    ],
)
def test_scoring(keeper, scoring, guesses, result):
    assert play(guesses, keeper=keeper, scoring=scoring).result == result


def test_roles_swap_and_running_out_scores_one_over_the_limit():
    table = play([1, 2, 3, None, 5, 6, 7, 8, 1, 2], first_breaker="host")
    assert table.state.verdict.scores == Scores(host=(1, 3, 5, 7, 1), guest=(2, 9, 6, 8, 2))


@pytest.mark.parametrize(
    ("rules", "letters", "refusal"),
    [
        ("distinct", "RRGG", "invalid_pegs"),
        ("classic", "RRGG", None),
        ("classic", "RRG_", "invalid_pegs"),
        ("advanced", "R__G", None),
    ],
)
def test_the_rules_bind_the_makers_code(rules, letters, refusal):
    table = Table.started(mode="match", rules=rules)
    assert table.attempt("host", "lock", board=1, pegs=row(letters)) == refusal


def test_a_lock_is_no_free_guess():
    table = Table.started(mode="match")
    assert table.attempt("guest", "lock", board=2, pegs=row("RRGG")) == "not_owed"
    assert table.lock(1, "RRGG") == ["board.locked", "board.opened"]
    for letters in ("RRGG", "BBBB"):
        assert table.attempt("guest", "lock", board=1, pegs=row(letters)) == "not_owed"
    assert table.attempt("host", "lock", board=1, pegs=row("BBBB")) == "conflict"


def test_the_next_lock_waits_for_the_reveal():
    table = Table.started(mode="match", keeper="device")
    table.lock(1, "RRGG")
    table.crack(1)
    assert (table.state.status, table.owed) == ("playing", [("host", 1, "reveal", None)])
    table.reveal(1)
    assert table.owed == [("guest", 2, "lock", None)]


def test_a_missed_reveal_ends_the_match():
    table = Table.started(mode="match", keeper="device", rounds=3, turn_seconds=10)
    table.lock(1, "RRGG")
    table.crack(1)
    assert table.wait(10) == ["fault.found", "play.ended", "game.finished"]
    assert table.result == ("guest", "no_reveal")
