import pytest

from mastermind.fingerprint import fingerprint
from mastermind.pegs import Answer
from mastermind.refusal import Refusal
from mastermind.room.state import Dispute, Fault
from tests.support.rows import SALT, row
from tests.support.table import ROOM_ID, Table


@pytest.fixture
def table():
    return Table.device_race(host_breaks="ROYG", guest_breaks="PBGY")


def test_a_race_opens_only_when_both_have_locked():
    table = Table.started(keeper="device")
    assert table.owed == [("guest", 1, "lock", None), ("host", 2, "lock", None)]
    assert table.attempt("guest", "lock", board=1, pegs=row("ROYG")) == "invalid_request"
    assert table.lock(1, "ROYG") == ["board.locked"]
    assert table.attempt("host", "guess", board=1, number=1, pegs=row("ROYG")) == "not_owed"
    assert table.lock(1, "ROYG") == []
    assert table.attempt("guest", "lock", board=1, fingerprint="0" * 64) == "conflict"
    assert table.lock(2, "ROYG") == ["board.locked", "board.opened", "board.opened"]


def lock_and_reveal(letters):
    pegs = row(letters)
    return {"board": 1, "fingerprint": fingerprint(ROOM_ID, 1, pegs, SALT), "pegs": pegs, "salt": SALT}


@pytest.mark.parametrize("locked_already", [False, True])
def test_one_request_can_lock_and_reveal_early(locked_already):
    table = Table.started(keeper="device")
    if locked_already:
        table.lock(1, "ROYG")
    assert table.do("guest", "lock", **lock_and_reveal("ROYG")) == (
        [] if locked_already else ["board.locked"]
    )
    table.lock(2, "PBGY")
    assert (table.ask(1, "ORBP"), table.board(1).secret) == (["guess.answered"], None)
    table.do("host", "resign")
    assert table.do("guest", "lock", **lock_and_reveal("ROYG")) == []
    assert table.result == ("guest", "resigned")


def test_such_a_request_is_never_a_fault(table):
    before = table.state
    assert table.attempt("guest", "lock", **lock_and_reveal("GYOR")) == "conflict"
    assert table.attempt("guest", "lock", **lock_and_reveal("ROYG") | {"salt": "f" * 64}) == "invalid_request"
    assert table.attempt("guest", "lock", **lock_and_reveal("RRRR")) == "invalid_pegs"
    assert table.attempt("host", "lock", **lock_and_reveal("ROYG")) == "not_owed"
    assert table.state == before
    assert Table.started(mode="match").attempt("host", "lock", **lock_and_reveal("ROYG")) == "invalid_request"
    for missing in ("fingerprint", "pegs", "salt"):
        with pytest.raises(Refusal, match="both with salt"):
            table.attempt("guest", "lock", **lock_and_reveal("ROYG") | {missing: None})


def test_an_honest_race(table):
    table.crack(1, on_guess=2)
    table.miss(2, times=2)
    assert table.state.status == "revealing"
    assert table.owed == [("guest", 1, "reveal", None), ("host", 2, "reveal", None)]
    assert {owed.deadline - owed.since for owed in table.state.owed} == {300_000}
    assert table.reveal(1) == ["board.revealed"]
    assert table.reveal(2) == ["board.revealed", "game.finished"]
    assert table.reveal(2) == []
    assert (table.result, table.state.dispute) == (("host", "fewer_guesses"), None)


def test_a_slow_maker_costs_the_breaker_no_time(table):
    table.wait(1)
    table.ask(1, "ORBP")
    assert table.attempt("host", "guess", board=1, number=2, pegs=row("ROYG")) == "not_owed"
    table.wait(200)
    table.answer(1)
    table.wait(2)
    table.crack(1, on_guess=2)
    assert table.board(1).clock_ms == 3000


def test_answers_can_be_retried_but_not_changed(table):
    table.guess(1, "ORBP")
    answer = {"board": 1, "number": 1, "black": 0, "white": 2}
    assert table.do("guest", "answer", **answer) == []
    assert table.attempt("guest", "answer", **answer | {"black": 1}) == "conflict"
    assert table.attempt("guest", "answer", **answer | {"number": 2}) == "not_owed"
    assert table.attempt("host", "answer", **answer) == "not_owed"


@pytest.mark.parametrize("claims", [[(3, 1)], [(0, 1)], [(0, 2), (1, 1)]])
def test_an_impossible_answer_is_caught_as_it_is_given(table, claims):
    for claim in claims:
        assert table.state.status == "playing"
        table.ask(1, "ORBP")
        table.answer(1, claim)
    assert table.state.faults == (Fault("guest", "impossible_answer", 1, len(claims), Answer(*claims[-1])),)
    table.wait(60)
    assert (table.result, table.state.dispute) == (("host", "cheating"), Dispute("open"))


def test_lying_until_the_other_gives_up_does_not_pay(table):
    for _ in range(2):
        table.ask(1, "ROYG")
        table.answer(1, (2, 0))
    table.do("host", "resign")
    table.reveal(1)
    assert table.state.faults[1:] == tuple(
        Fault("guest", "false_answer", 1, number, Answer(2, 0), Answer(4, 0)) for number in (1, 2)
    )
    assert table.result == ("host", "cheating")


def test_nor_does_keeping_quiet_afterwards(table):
    table.ask(1, "ROYG")
    table.answer(1, (2, 0))
    table.do("host", "resign")
    table.wait(300)
    assert table.result == ("host", "no_reveal")
    assert table.attempt("guest", "reveal", board=1, pegs=row("ROYG"), salt=SALT) == "wrong_status"


def test_a_swapped_code_does_not_match(table):
    table.ask(1, "ROYG")
    table.answer(1, (3, 0))
    table.reveal(1, "ROYB")
    assert (table.faults, table.result) == ([("guest", "fingerprint_mismatch")], ("host", "cheating"))


def test_a_copied_fingerprint_cannot_be_opened():
    table = Table.started(keeper="device")
    table.lock(1, "ROYG")
    table.do("host", "lock", board=2, fingerprint=table.board(1).fingerprint)
    table.reveal(2, "ROYG")
    assert table.faults == [("host", "fingerprint_mismatch")]


def test_an_illegal_code_is_not_judged_further():
    table = Table.device_race(host_breaks="RRR_")
    table.ask(1, "ROYG")
    table.answer(1, (0, 2))
    table.reveal(1)
    assert (table.faults, table.result) == ([("guest", "illegal_code")], ("host", "cheating"))


def test_two_liars_void_the_game(table):
    for board in (1, 2):
        table.ask(board, table.secret(board))
        table.answer(board, (3, 0))
    table.reveal(1)
    table.reveal(2)
    assert (table.result, table.state.dispute) == ((None, "void"), Dispute("open"))


def test_the_reason_is_the_losers_first_fault(table):
    table.miss(1)
    table.do("guest", "resign")
    table.wait(60)
    assert (table.faults, table.result) == (
        [("guest", "resigned"), ("guest", "no_reveal")],
        ("host", "resigned"),
    )


def test_an_unanswered_board_owes_no_reveal(table):
    table.wait(1)
    table.ask(1, "ROYG")
    table.ask(2, "ROYG")
    table.wait(1)
    table.answer(2)
    table.wait(299)
    assert table.state.faults == (Fault("guest", "timeout", 1, 1),)
    assert table.owed == [("host", 2, "reveal", None)]


def test_after_an_early_reveal_the_server_answers_and_the_code_stays_hidden(table):
    table.ask(1, "ORBP")
    assert table.reveal(1) == ["guess.answered"]
    assert table.reveal(2) == table.reveal(2) == []
    assert table.attempt("host", "reveal", board=2, pegs=row("ROYG"), salt=SALT) == "conflict"
    assert table.attempt("guest", "reveal", board=2, pegs=row("PBGY"), salt=SALT) == "not_owed"
    assert table.ask(1, "ROYG") == ["guess.answered", "board.ended"]
    assert [board.secret for board in table.state.boards] == [None, None]
    table.crack(2)
    assert [board.secret for board in table.state.boards] == [row("ROYG"), row("PBGY")]
    assert table.result == ("guest", "fewer_guesses")
