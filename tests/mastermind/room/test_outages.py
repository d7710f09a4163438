"""Time that the server cost a player is given back, once, and no other time is."""

import pytest

from mastermind.outages import Outage
from mastermind.room import machine
from mastermind.room.commands import Start
from tests.support.table import Table, discrepancy

DAY = 86_400


def spans(table, *seconds):
    """Outages, in seconds from now."""
    return tuple(Outage(*(table.now + round(at * 1000) for at in span)) for span in seconds)


@pytest.mark.parametrize(("edition", "left"), [(1, DAY), (2, DAY - 3600)])
def test_a_restart_with_a_day_a_move(edition, left):
    table = Table.started(edition=edition, turn_seconds=DAY)
    table.wait(3600)
    table.outage(10)
    assert table.seconds_left == [left, left]
    assert discrepancy(table.transcript()) is None


@pytest.mark.parametrize("seconds", [0.001, 10, DAY])
def test_a_minute_is_left_to_reconnect(seconds):
    table = Table.started(turn_seconds=5)
    table.wait(4.999)
    assert table.outage(seconds) == ["play.resumed"]
    assert table.seconds_left == [60, 60]


def test_so_too_for_a_step_that_the_first_player_back_makes_owed():
    table = Table.device_race(turn_seconds=5)
    table.outage(10)
    table.wait(2)
    table.ask(1, "ORBP")
    assert table.seconds_left == [58, 58]
    table.wait(57)
    table.answer(1)
    assert table.seconds_left == [5, 1]
    assert discrepancy(table.transcript()) is None


@pytest.mark.parametrize("keeper", ["server", "device"])
@pytest.mark.parametrize(("ago", "left"), [(2, 58), (60, 5)])
def test_and_for_the_first_steps_of_a_game_started_just_after(keeper, ago, left):
    table = Table(turn_seconds=5, keeper=keeper)
    table.do("guest", "join")
    outages = spans(table, (0, 10))
    table.wait(10 + ago)
    table.take(machine.apply(table.state, "host", Start(), table.world(outages=outages)))
    assert table.seconds_left == [left, left]
    assert discrepancy(table.transcript()) is None


def test_an_outage_noticed_late_gives_no_more_for_that():
    table = Table.started()
    outages = spans(table, (10, 20))
    assert machine.missed_deadline(table.state, table.world(outages=outages)) is None
    table.wait(305, outages)
    assert table.seconds_left == [5, 5]


@pytest.mark.parametrize(
    ("outages", "lost"),
    [
        ([(10, 20), (30, 35)], 15),
        ([(10, 20), (15, 30)], 20),
        ([(12, 15), (10, 20), (10, 20)], 10),
        ([(-50, 5)], 5),
        ([(90, 500), (600, 700), (50, 50)], 10),
    ],
)
def test_no_moment_is_counted_twice(outages, lost):
    table = Table.started()
    outages = spans(table, *outages)
    table.wait(100, outages)
    assert table.wait(0, outages) == []
    assert table.seconds_left == [200 + lost] * 2
    table.crack(1)
    table.miss(2)
    assert (table.board(1).clock_ms, table.result) == ((100 - lost) * 1000, ("host", "fewer_guesses"))


@pytest.mark.parametrize(("begins", "faults"), [(299.999, []), (300, [("guest", "timeout")])])
def test_a_deadline_that_passed_before_the_outage_stands(begins, faults):
    table = Table.started()
    table.wait(0.001)
    table.miss(1)
    deadline, outages = table.state.owed[1].deadline, spans(table, (begins - 0.001, 400))
    table.now += 400_000
    assert machine.missed_deadline(table.state, table.world(outages=outages)) == (
        deadline if faults else None
    )
    table.wait(0, outages)
    assert table.faults == faults
    assert discrepancy(table.transcript()) is None


def test_so_does_one_that_passed_between_two():
    table = Table.started(mode="match", turn_seconds=5)
    table.wait(100, spans(table, (1, 2), (62, 100)))
    assert table.result == ("guest", "timeout")


def test_one_reveal_is_missed_before_an_outage_and_the_other_moves_on():
    table = Table.device_race()
    table.miss(1)
    table.miss(2)
    table.do("guest", "resign")
    assert table.wait(1000, spans(table, (100, 1000))) == ["play.resumed", "fault.found"]
    assert table.seconds_left == [200]
    table.reveal(2)
    assert table.result == ("host", "resigned")


@pytest.mark.parametrize(("seconds", "opens_in"), [(1, 2), (20, 0)])
def test_an_outage_in_the_countdown_leaves_a_whole_turn_and_a_clean_clock(seconds, opens_in):
    table = Table.started(countdown_seconds=3)
    table.outage(seconds)
    assert table.seconds_left == [300 + opens_in] * 2
    table.wait(opens_in + 1)
    table.crack(1)
    table.miss(2)
    assert (table.board(1).clock_ms, table.result) == (1000, ("host", "fewer_guesses"))


def test_the_verifier_catches_time_given_back_twice():
    table = Table.started()
    table.outage(10)
    transcript = table.transcript()
    transcript["seq"] += 1
    transcript["events"].append(transcript["events"][-1] | {"seq": transcript["seq"]})
    assert "given back already" in discrepancy(transcript)


def test_and_a_timeout_that_an_outage_is_made_to_hide():
    table = Table.started(mode="match")
    seq = table.state.seq + 1
    table.wait(400, spans(table, (350, 400)))
    assert "fault.found is missing" in discrepancy({"events": table.transcript()["events"][:seq], "seq": seq})
