import pytest

from mastermind.room.commands import Ruling
from mastermind.room.verdict import aborted_by
from tests.support.table import Table, discrepancy


@pytest.fixture
def table():
    return Table.started(rated=True, turn_seconds=60, countdown_seconds=5)


def test_a_first_guess_has_20_seconds_and_later_ones_a_whole_turn(table):
    table.wait(5)
    assert table.seconds_left == [20, 20]
    table.miss(1)
    assert table.seconds_left == [60, 20]
    assert table.wait(19.999) == []
    table.wait(0.001)
    assert (table.result, aborted_by(table.state)) == ((None, "aborted"), ["guest"])


@pytest.mark.parametrize("command", ["resign", "leave"])
def test_going_in_the_countdown_aborts(table, command):
    table.do("host", command)
    assert (table.result, aborted_by(table.state)) == ((None, "aborted"), ["host"])


def test_two_who_never_come_both_abort(table):
    table.wait(25)
    assert (table.result, aborted_by(table.state)) == ((None, "aborted"), ["host", "guest"])


def test_one_who_has_guessed_loses_though_the_other_has_not(table):
    table.wait(5)
    table.miss(1)
    table.do("host", "resign")
    assert table.result == ("guest", "resigned")


def test_an_outage_leaves_the_first_guess_its_minute_to_reconnect(table):
    table.wait(6)
    table.outage(3)
    assert table.seconds_left == [60, 60]


def test_a_game_between_friends_never_aborts():
    table = Table.started(turn_seconds=60)
    assert table.seconds_left == [60, 60]
    table.do("host", "resign")
    assert table.result == ("guest", "resigned")


def test_a_ruling_may_give_an_aborted_game_a_winner_and_another_undo_that(table):
    table.do("host", "leave")
    for complainer, outcome, result in (("guest", "guest", "ruling"), ("host", "void", "aborted")):
        table.do(complainer, "dispute", reason="Look again.")
        table.apply(None, Ruling("upheld", outcome, "Seen it.", staff_id=1))
        assert table.result[1] == result


@pytest.mark.parametrize("claim", [{"rated": False}, {"edition": 2}])
def test_an_abort_verifies_only_in_a_rated_game_of_the_third_edition(table, claim):
    table.do("host", "leave")
    transcript = table.transcript()
    next(event for event in transcript["events"] if event["type"] == "game.started").update(claim)
    assert discrepancy(transcript)
