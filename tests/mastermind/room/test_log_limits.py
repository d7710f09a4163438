import json

import pytest

from mastermind.room import log_limits
from mastermind.room.state import STATE_FORMAT
from tests.support.table import Table


def change_settings(table, times):
    for change in range(times):
        table.do("host", "settings", turn_seconds=1000 + change)


def come_and_go(table, times):
    for _ in range(times):
        table.do("stranger", "join")
        table.do("stranger", "leave")


def offer_and_withdraw(table, times):
    for _ in range(times):
        table.do("guest", "rematch")
        table.do("guest", "leave")


def test_settings_stop_changing_but_the_game_can_be_played():
    table = Table()
    change_settings(table, 200)
    assert table.attempt("host", "settings", rounds=2) == "wrong_status"
    assert table.do("host", "settings", turn_seconds=1199) == []
    table.do("guest", "join")
    table.do("host", "start")
    table.do("guest", "resign")
    assert table.result == ("host", "resigned")


@pytest.mark.parametrize(("player", "command"), [("host", "kick"), ("host", "leave"), ("guest", "leave")])
def test_the_last_guest_can_still_go_but_nobody_can_come(player, command):
    table = Table()
    come_and_go(table, 199)
    table.do("guest", "join")
    assert table.do("guest", "join") == []
    table.do(player, command)
    host = table.state.players.host.id
    assert table.attempt("third", "join") == table.attempt(host, "bot", level="easy") == "wrong_status"
    assert table.do(host, "leave") == ["players.changed", "room.closed"]


def test_the_last_offer_of_a_rematch_can_be_taken_and_none_follows_it():
    agreed, withdrawn = Table.started(), Table.started()
    for table in (agreed, withdrawn):
        table.do("host", "resign")
        offer_and_withdraw(table, 199)
        table.do("guest", "rematch")
        assert table.do("guest", "rematch") == []
    agreed.do("host", "rematch")
    assert agreed.state.rematch.code
    withdrawn.do("guest", "leave")
    assert withdrawn.attempt("guest", "rematch") == "wrong_status"
    assert withdrawn.do("host", "dispute", reason="Pestering") == ["dispute.changed"]


def test_the_longest_game_in_a_room_at_every_limit_is_played_out_within_the_stated_bound():
    table = Table(mode="match", keeper="device", rounds=5, guess_limit=12)
    change_settings(table, 200)
    come_and_go(table, 199)
    table.do("guest", "join")
    table.do("host", "start")
    for board in range(1, 11):
        table.lock(board, "ROYG")
        table.miss(board, times=12)
        table.reveal(board)
    offer_and_withdraw(table, 200)
    assert table.result == (None, "draw")
    faults_and_disputes = 50
    assert 1200 < table.state.seq < 1400 - faults_and_disputes


def test_a_lobby_stored_with_a_longer_log_plays_and_verifies(monkeypatch):
    table = Table()
    with monkeypatch.context() as unbounded:
        unbounded.setattr(log_limits, "_require_below", lambda *_: None)
        change_settings(table, 300)
        come_and_go(table, 300)
    stored = json.loads(STATE_FORMAT.dump(table.state))["data"]
    for added in (
        "edition",
        "resumed_at",
        "setting_changes",
        "guests_seated",
        "rematch_offers",
        "origin",
        "may_abort",
    ):
        del stored[added]
    table.state = STATE_FORMAT.load(json.dumps({"v": 1, "data": stored}))
    table.do("guest", "join")
    table.do("host", "start")
    table.do("guest", "resign")
    assert (table.state.edition, table.result) == (3, ("host", "resigned"))
