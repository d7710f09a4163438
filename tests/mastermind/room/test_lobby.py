from random import Random
from types import SimpleNamespace

import pytest

from mastermind.room.codes import draw_code, read_code
from mastermind.room.state import Occupant, Seating
from tests.support.table import Table


@pytest.fixture
def table():
    lobby = Table()
    lobby.do("guest", "join")
    return lobby


def test_a_third_player_finds_it_full_and_may_only_watch(table):
    assert table.attempt("third", "join") == "room_full"
    for command in ("start", "kick", "resign", "rematch", "settings"):
        assert table.attempt("third", command) == "not_seated"


def test_the_guest_is_not_the_host(table):
    for command, body in (("start", {}), ("kick", {}), ("settings", {}), ("bot", {"level": "easy"})):
        assert table.attempt("guest", command, **body) == "not_host"


def test_the_guest_becomes_host_and_the_last_to_leave_closes_it(table):
    table.do("host", "leave")
    assert table.state.players == Seating(host=Occupant("guest"))
    assert table.do("guest", "leave") == ["players.changed", "room.closed"]
    assert table.do("guest", "leave") == []
    assert table.attempt("third", "join") == "wrong_status"


def test_a_bot_does_not_keep_a_room_open():
    table = Table()
    table.do("host", "bot", level="easy")
    assert table.do("host", "bot", level="easy") == []
    assert table.attempt("host", "bot", level="perfect") == "room_full"
    table.do("host", "leave")
    assert table.state.status == "closed"


def test_kicking_frees_the_seat(table):
    table.do("host", "kick")
    assert table.attempt("host", "start") == table.attempt("host", "kick") == "no_opponent"


def test_a_change_of_settings_applies_no_defaults(table):
    assert table.do("host", "settings", mode="match") == ["settings.changed"]
    assert (table.state.settings.rules, table.state.settings.countdown_seconds) == ("distinct", 0)
    assert table.do("host", "settings", mode="match") == []


def test_once_started_the_lobby_is_fixed_and_repeats_are_harmless(table):
    table.do("host", "start")
    assert table.attempt("host", "settings", rounds=2) == table.attempt("host", "kick") == "wrong_status"
    assert table.do("host", "start") == table.do("guest", "join") == []


def test_a_lobby_closes_a_day_after_its_last_event(table):
    table.wait(86_000)
    table.do("host", "settings", guess_limit=8)
    assert table.wait(86_399.999) == []
    assert table.wait(0.001) == ["room.closed"]


@pytest.mark.parametrize("typed", ["bcd fgh", " BCD-FGH ", "b c d–f g h", "ＢＣＤＦＧＨ"])  # noqa: RUF001
def test_a_code_is_read_as_it_was_meant(typed):
    assert read_code(typed) == "BCDFGH"


@pytest.mark.parametrize("typed", ["", "BCDFG", "BCDFGHJ", "ABCDEF", "BCDFG\0"])
def test_other_text_is_no_code(typed):
    assert read_code(typed) is None


@pytest.mark.parametrize("rude", ["FCKBDG", "BCNTDG", "BDGKKK", "BNGGRD", "ZSHTZZ", "BFVCKD", "WTFBDG"])
def test_a_rude_code_is_drawn_again_but_still_reads(rude):
    letters = iter(rude + "BCDFHJ")
    assert draw_code(SimpleNamespace(choice=lambda _: next(letters))) == "BCDFHJ"
    assert read_code(rude) == rude


def test_drawn_codes_are_still_varied():
    chance = Random(0)
    codes = {draw_code(chance) for _ in range(2000)}
    assert len(codes) == 2000
    assert all(len({code[place] for code in codes}) == 20 for place in range(6))
