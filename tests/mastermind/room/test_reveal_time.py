"""How long a reveal may take, and what is known of the result meanwhile."""

import pytest

from mastermind.room.verdict import certain_winner
from tests.support.table import Table

DAY = 86_400


def one_guess_each(**settings):
    table = Table.device_race(**settings)
    table.miss(1)
    table.miss(2)
    return table


def first_board_cracked(**settings):
    """A match in which the host owes the reveal of board 1."""
    table = Table.started(mode="match", keeper="device", turn_seconds=DAY, **settings)
    table.lock(1, "ROYG")
    table.crack(1)
    return table


@pytest.mark.parametrize("quits", ["resign", "leave"])
@pytest.mark.parametrize(("edition", "result"), [(1, ("guest", "no_reveal")), (2, ("host", "resigned"))])
def test_quitting_while_the_other_phone_sleeps(quits, edition, result):
    table = one_guess_each(edition=edition)
    table.do("guest", quits)
    table.reveal(1)
    table.wait(80)
    if not table.state.verdict:
        table.reveal(2)
    assert table.result == result


@pytest.mark.parametrize(("turn", "left"), [(300, [60, 300]), (DAY, [60, DAY]), (5, [5, 5])])
def test_only_a_player_with_a_fault_is_hurried(turn, left):
    table = one_guess_each(turn_seconds=turn)
    table.do("guest", "resign")
    assert [owed.seat for owed in table.state.owed] == ["guest", "host"]
    assert table.seconds_left == left


@pytest.mark.parametrize(("waited", "left"), [(3600, 60), (DAY - 10, 10)])
def test_a_fault_shortens_a_reveal_already_owed_from_then_and_never_lengthens_it(waited, left):
    table = first_board_cracked()
    table.wait(waited)
    table.do("host", "resign")
    assert table.seconds_left == [left]
    table.reveal(1)
    assert table.result == ("guest", "resigned")


def test_the_opponents_fault_does_not_shorten_it():
    table = first_board_cracked()
    table.wait(3600)
    table.do("guest", "resign")
    table.wait(DAY - 3601)
    table.reveal(1)
    assert table.result == ("host", "resigned")


def test_two_reveals_missed_at_different_times_are_both_found_at_one_look():
    table = one_guess_each()
    table.do("host", "resign")
    assert table.wait(1000) == ["fault.found", "fault.found", "game.finished"]
    assert table.faults[1:] == [("host", "no_reveal"), ("guest", "no_reveal")]
    assert table.result == (None, "void")


def test_leaving_after_play_is_no_fault_and_holds_the_game_for_a_turn_at_most():
    table = one_guess_each()
    table.crack(1, on_guess=2)
    table.miss(2)
    table.reveal(1)
    assert (table.do("host", "leave"), table.seconds_left) == ([], [300])
    table.wait(300)
    assert table.result == ("guest", "no_reveal")


def test_the_winner_is_certain_once_the_leader_has_revealed():
    table = one_guess_each()
    table.crack(1, on_guess=2)
    assert certain_winner(table.state) is None
    table.miss(2)
    assert certain_winner(table.state) is None
    table.reveal(2)
    assert certain_winner(table.state) == "host"
    table.reveal(1)
    assert (certain_winner(table.state), table.result) == (None, ("host", "fewer_guesses"))


def test_a_leader_who_owes_no_reveal_could_still_make_a_wrong_one():
    table = Table.device_race()
    table.miss(1)
    table.do("guest", "resign")
    assert (table.owed, certain_winner(table.state)) == ([("guest", 1, "reveal", None)], None)
    table.reveal(2)
    assert certain_winner(table.state) == "host"
