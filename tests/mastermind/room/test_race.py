import pytest

from mastermind.fingerprint import fingerprint
from mastermind.outages import Outage
from mastermind.room.commands import MakeGuess
from mastermind.room.state import Scores
from tests.support.rows import SALT, all_codes, row
from tests.support.table import ROOM_ID, Table


@pytest.fixture
def table():
    return Table.started()


@pytest.mark.parametrize(("waited", "retry_after"), [(0, 3), (0.999, 3), (1, 2), (2.999, 1)])
def test_an_early_guess_is_told_when_to_come_back(waited, retry_after):
    table = Table.started(countdown_seconds=3)
    table.wait(waited)
    guess = MakeGuess(board=1, number=1, pegs=row("ROYG"))
    assert table.apply("host", guess).refusal.retry_after == retry_after
    table.wait(retry_after)
    assert table.apply("host", guess).refusal is None


def test_the_countdown_is_not_on_the_clock():
    table = Table.started(countdown_seconds=3)
    assert [e.type for e in table.events[3:]] == [
        "game.started",
        *["board.locked"] * 2,
        *["board.opened"] * 2,
    ]
    assert {owed.since for owed in table.state.owed} == {table.now + 3000} == {table.board(1).opens_at}
    table.wait(2.999)
    assert table.attempt("host", "guess", board=1, number=1, pegs=row("ROYG")) == "too_early"
    table.wait(1.001)
    table.miss(1)
    assert table.board(1).clock_ms == 1000


def test_no_code_matches_the_fingerprint_without_its_salt(table):
    unsalted = {fingerprint(ROOM_ID, 1, code, "") for code in all_codes("distinct")}
    assert table.board(1).fingerprint not in unsalted


def test_play_goes_on_until_more_guesses_cannot_matter(table):
    table.crack(1, on_guess=3)
    table.miss(2, times=2)
    assert table.owed == [("guest", 2, "guess", 3)]
    assert table.board(1).secret is None
    table.miss(2)
    assert table.result == ("host", "fewer_guesses")
    assert table.state.verdict.scores == Scores((3,), ())
    for board in table.state.boards:
        assert fingerprint(ROOM_ID, board.board, board.secret, board.salt) == board.fingerprint


def test_fewer_guesses_beat_an_earlier_finish(table):
    table.crack(1, on_guess=4)
    table.wait(100)
    table.crack(2, on_guess=3)
    assert table.result == ("guest", "fewer_guesses")


def test_the_last_guess_can_crack(table):
    table.miss(2, times=10)
    table.crack(1, on_guess=10)
    assert table.result == ("host", "fewer_guesses")
    assert table.state.verdict.scores == Scores((10,), (11,))


def test_when_both_run_out_time_does_not_count(table):
    table.miss(1, times=10)
    table.wait(5)
    table.miss(2, times=10)
    assert table.result == (None, "draw")


@pytest.mark.parametrize(
    ("guest_lag", "result"),
    [((), ("host", "faster")), ((200,), (None, "draw")), ((900, 10, 201, 20, 5000), ("guest", "faster"))],
)
def test_a_tie_goes_to_the_clock_less_the_lag(table, guest_lag, result):
    table.lag["guest"] = guest_lag
    table.wait(2)
    table.crack(1)
    table.wait(0.2)
    table.crack(2)
    assert table.result == result


@pytest.mark.parametrize(("seconds", "credit"), [(5, 1000), (0.3, 300)])
def test_credit_is_capped(table, seconds, credit):
    table.lag["host"] = (4000, 4000)
    table.wait(seconds)
    table.miss(1)
    assert table.board(1).guesses[0].credit_ms == credit


def test_steps_are_refused_by_their_place(table):
    table.guess(1, "ORBP")
    guess = {"board": 1, "number": 1, "pegs": row("ORBP")}
    assert table.do("host", "guess", **guess) == []
    assert table.attempt("host", "guess", **guess | {"pegs": row("ROBP")}) == "conflict"
    assert table.attempt("host", "guess", **guess | {"number": 3}) == "conflict"
    assert table.attempt("host", "guess", **guess | {"board": 3}) == "invalid_request"
    assert table.attempt("host", "guess", **guess | {"number": 2, "pegs": row("RRBP")}) == "invalid_pegs"
    assert table.attempt("guest", "guess", **guess) == "not_owed"
    table.do("guest", "resign")
    assert table.do("host", "guess", **guess) == []
    assert table.attempt("host", "guess", **guess | {"number": 2}) == "wrong_status"


@pytest.mark.parametrize("player", ["host", "guest"])
def test_nobody_can_test_the_servers_code_through_its_steps(table, player):
    secret = table.secret(1)
    assert table.attempt(player, "lock", board=1, pegs=secret) == "not_owed"
    assert table.attempt(player, "reveal", board=1, pegs=secret, salt=SALT) == "not_owed"
    assert table.attempt(player, "answer", board=1, number=1, black=4, white=0) == "not_owed"


@pytest.mark.parametrize("command", ["resign", "leave"])
def test_resigning(table, command):
    table.do("host", command)
    assert table.do("host", command) == table.do("guest", "resign") == []
    assert table.result == ("guest", "resigned")


def test_only_the_first_missed_deadline_counts_however_late_it_is_seen(table):
    table.wait(0.001)
    table.miss(1)
    table.wait(5000)
    assert (table.faults, table.result) == ([("guest", "timeout")], ("host", "timeout"))


def test_both_missing_one_deadline_voids_the_game(table):
    assert table.wait(299.999) == []
    table.wait(0.001)
    assert table.result == (None, "void")


def test_a_passed_deadline_comes_before_the_step(table):
    table.wait(1)
    table.miss(2)
    table.now += 299_000
    assert table.attempt("host", "guess", board=1, number=1, pegs=table.secret(1)) == "wrong_status"
    assert table.result == ("guest", "timeout")


def test_an_outage_moves_deadlines_on_and_stays_off_the_clock(table):
    table.wait(2)
    outage = Outage(table.now, table.now + 900_000)
    assert table.wait(900, outages=(outage,)) == ["play.resumed"]
    assert {owed.deadline for owed in table.state.owed} == {table.now + 298_000}
    table.wait(1)
    table.crack(1)
    table.miss(2)
    assert (table.board(1).clock_ms, table.result) == (3000, ("host", "fewer_guesses"))


@pytest.mark.parametrize(
    ("edition", "turn", "result"),
    [(3, 300, ("host", "faster")), (3, 301, (None, "draw")), (2, 86_400, ("host", "faster"))],
)
def test_with_long_turns_level_guesses_are_a_draw(edition, turn, result):
    table = Table.started(edition=edition, turn_seconds=turn)
    table.crack(1, on_guess=3)
    table.wait(200)
    table.crack(2, on_guess=3)
    assert table.result == result
