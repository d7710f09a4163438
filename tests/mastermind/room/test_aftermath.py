import pytest

from mastermind.room.commands import Ruling
from mastermind.room.state import Dispute, Rematch
from tests.support.table import Table


@pytest.fixture
def table():
    finished = Table.started()
    finished.do("host", "resign")
    return finished


def test_nothing_of_this_comes_before_the_verdict():
    table = Table.started()
    assert table.attempt("host", "rematch") == table.attempt("host", "dispute", reason="x") == "wrong_status"


@pytest.mark.parametrize("leaver", ["host", "guest"])
def test_leaving_withdraws_or_declines_a_rematch(table, leaver):
    assert table.do("host", "rematch") == ["rematch.changed"]
    assert table.do("host", "rematch") == []
    table.do(leaver, "leave")
    assert table.state.rematch == Rematch()


def test_an_agreed_rematch_stands(table):
    table.do("guest", "rematch")
    table.do("host", "rematch")
    assert table.do("guest", "leave") == table.do("guest", "rematch") == []
    assert table.state.rematch.offered == ("host", "guest")
    assert len(table.state.rematch.code) == 6


def test_each_seat_may_complain_once_within_a_day(table):
    assert table.do("host", "dispute", reason="Too good") == ["dispute.changed"]
    assert table.attempt("host", "dispute", reason="Something else") == "conflict"
    table.wait(86_400.001)
    assert table.do("host", "dispute", reason="Too good") == []
    assert table.attempt("guest", "dispute", reason="Late") == "wrong_status"


@pytest.mark.parametrize(
    ("outcome", "result"),
    [
        ("host", ("host", "ruling")),
        ("void", (None, "ruling")),
        ("unchanged", ("guest", "resigned")),
        ("guest", ("guest", "resigned")),
    ],
)
def test_a_ruling(table, outcome, result):
    ruling = Ruling("upheld", outcome, "Seen it.", staff_id=1)
    assert table.apply(None, ruling).refusal.code == "wrong_status"
    table.do("host", "dispute", reason="Too good")
    assert table.apply(None, Ruling("upheld", outcome, " ", staff_id=1)).refusal.code == "invalid_request"
    table.apply(None, ruling)
    assert (table.result, table.state.dispute) == (result, Dispute("upheld"))
    assert table.apply(None, ruling).refusal.code == "wrong_status"


def test_a_draw_can_be_voided():
    table = Table.started()
    table.crack(1)
    table.crack(2)
    table.do("host", "dispute", reason="Too good")
    table.apply(None, Ruling("upheld", "void", "Seen it.", staff_id=1))
    assert (table.result, table.state.dispute) == ((None, "ruling"), Dispute("upheld"))


def test_the_other_seat_can_reopen_a_dispute(table):
    table.do("host", "dispute", reason="Too good")
    table.apply(None, Ruling("upheld", "host", "Seen it.", staff_id=1))
    table.do("guest", "dispute", reason="Hear my side")
    assert (table.state.dispute, table.result) == (Dispute("open"), ("host", "ruling"))


@pytest.mark.parametrize(("edition", "reason"), [(3, "resigned"), (2, "ruling")])
def test_a_ruling_that_restores_the_first_winner_restores_the_reason(edition, reason):
    table = Table.started(edition=edition)
    table.do("host", "resign")
    for seat in ("host", "guest"):
        table.do(seat, "dispute", reason="Hear my side")
        table.apply(None, Ruling("upheld", seat, "Seen it.", staff_id=1))
    assert table.result == ("guest", reason)
