"""The second half of a double tap does nothing, whatever has appeared beneath the finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.web_visitor import visiting
from tests.support.clients import started_game

ROW = ["red", "green", "blue", "pink"]


def test_it_confirms_nothing(browser, server, live_player):
    me = live_player()
    me.another_device(name="Tablet")
    me.post("/me/recovery-key")
    with visiting(browser, f"{server.url}/#/profile", token=me.token, fake_clock=True) as player:
        player.sees("Tablet")
        player.stop_time()
        changes = player.changes()
        for opener, action in [
            ("Remove Tablet", "Remove"),
            ("Replace the key", "Replace"),
            ("Delete my player", "Delete"),
        ]:
            player.press(opener)
            player.tap_at_once(player.button(action))
            player.pause()
            player.press("Cancel")
            player.pause()
        assert changes == []


@pytest.mark.parametrize(
    ("start", "opener", "closer"),
    [
        ("Play solo", "Hint", "Show a peg"),
        ("Play solo", "How to play", "Got it"),
        ("", "How to play", "Got it"),
    ],
)
def test_closing_a_dialog_over_a_full_row_spends_no_guess(browser, server, start, opener, closer):
    with visiting(browser, server.url if start else f"{server.url}/#/daily", fake_clock=True) as player:
        if start:
            player.press(start)
        player.place(ROW)
        player.stop_time()
        changes = player.changes()
        player.press(opener)
        player.pause()
        player.press(closer)
        player.tap_at_once(player.button("Guess"))
        player.pause()
        if opener == "Hint":
            expect(player.page.get_by_role("button", name="locked by the hint")).to_be_visible()
        player.press("Take back a peg")
        expect(player.page.get_by_role("button", name=": empty").first).to_be_visible()
        assert not [url for url in changes if url.endswith("/guess")]


def test_a_new_screen_takes_no_tap_meant_for_the_last(browser, server):
    with visiting(browser, server.url, fake_clock=True) as player:
        player.press("Play solo")
        player.place(ROW)
        player.follow("Home")
        player.sees_heading("Solo")
        player.stop_time()
        changes = player.changes()
        player.follow("Continue stage 1")
        player.tap_at_once(player.button("Guess"))
        player.pause()
        player.press("Take back a peg")
        expect(player.button("Hole 4: empty")).to_be_visible()
        assert changes == []


def test_a_button_that_takes_anothers_place_is_not_pressed(browser, server, live_player):
    me, rival = live_player(), live_player()
    room = me.post("/rooms")
    rival.do(room, "join")
    with visiting(browser, room["invite_url"], token=me.token, fake_clock=True) as player:
        player.stop_time()
        player.press(f"Remove {rival.name}")
        player.tap_at_once(player.button("Add a bot"))
        player.pause()
        expect(player.page.get_by_role("dialog")).to_be_hidden()
        player.press("Add a bot")
        expect(player.page.get_by_role("dialog")).to_be_visible()


def test_enter_twice_takes_no_hint_and_resigns_no_game(browser, server, live_player):
    me = live_player()
    run, room = me.post("/runs"), started_game(me, live_player(), keeper="server")
    for url, opener in ((f"{server.url}/#/run/{run['id']}/1", "Hint"), (room["invite_url"], "Resign")):
        with visiting(browser, url, token=me.token, fake_clock=True) as player:
            player.stop_time()
            player.button(opener).press("Enter")
            player.page.keyboard.press("Enter")
            player.pause()
            player.press("Cancel")
    assert me.get(f"/runs/{run['id']}")["stages"][0]["hint"] is None
    assert me.see(room)["status"] == "playing"


def test_a_held_enter_sends_no_row(browser, server):
    with visiting(browser, server.url) as player:
        player.press("Play solo")
        player.place(ROW)
        player.follow("Home")
        changes = player.changes()
        player.page.get_by_role("link", name="Continue stage 1").focus()
        player.page.keyboard.down("Enter")
        player.button("Guess").click(trial=True)
        player.page.keyboard.down("Enter")
        player.press("Take back a peg")
        expect(player.button("Hole 4: empty")).to_be_visible()
        assert changes == []
