"""Cancel cancels, and closing a sheet loses nothing that was typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.web_relay import NETWORK_ERRORS
from tests.browser.web_visitor import visiting
from tests.support.clients import started_game


def cancel_while_offline(player, action, cancel="Cancel"):
    """The notice goes only once nothing is being retried."""
    expect(player.page.get_by_role("dialog")).to_be_visible()
    player.page.context.set_offline(True)
    player.page.get_by_role("dialog").get_by_role("button", name=action, exact=True).click()
    expect(notice := player.page.get_by_text("Reconnecting…")).to_be_visible()
    player.press(cancel)
    player.page.context.set_offline(False)
    expect(notice).to_be_hidden()


def lose_replies(player, pattern):
    def deliver(route):
        route.fetch()
        route.abort()

    player.page.route(pattern, deliver)


def devices(player):
    return len(player.get("/me/devices")["results"])


def test_a_cancelled_switch_keeps_the_player_and_the_code(browser, server, live_player):
    me, other = live_player(), live_player("Other")
    with visiting(browser, other.post("/me/link-codes")["url"], NETWORK_ERRORS, token=me.token) as player:
        player.press("Sign in")
        cancel_while_offline(player, "Switch")
        assert (player.token(), devices(other)) == (me.token, 1)
        player.press("Sign in")
        player.confirm("Switch")
        player.is_told("Welcome back, Other.")


def test_a_switch_that_is_answered_after_cancel_is_undone(browser, server, live_player):
    me, other = live_player("Ann"), live_player()
    with visiting(browser, other.post("/me/link-codes")["url"], token=me.token) as player:
        player.press("Sign in")
        with (
            player.page.expect_response(lambda reply: reply.request.method == "DELETE"),
            player.slow("**/v1/devices"),
        ):
            player.press("Switch")
            player.press("Cancel")
        assert (player.token(), devices(other)) == (me.token, 1)
        player.follow("Home")
        player.follow("Your player: Ann")


def test_a_slow_sign_in_does_not_replace_a_player_made_meanwhile(browser, server, live_player):
    made, other = live_player(), live_player()
    with visiting(browser, other.post("/me/link-codes")["url"]) as player:
        with player.slow("**/v1/devices"):
            with player.page.expect_request("**/v1/devices"):
                player.press("Sign in")
            player.page.evaluate("token => localStorage['mastermind.v1.token'] = `\"${token}\"`", made.token)
        player.sees("nothing was switched")
        assert player.token() == made.token


def test_a_cancelled_replacement_keeps_the_key(browser, server, live_player, live_http):
    me = live_player()
    key = me.post("/me/recovery-key")["key"]
    with visiting(browser, f"{server.url}/#/profile", NETWORK_ERRORS, token=me.token) as player:
        player.press("Replace the key")
        cancel_while_offline(player, "Replace")
        player.sees("You have a key.")
    assert live_http.post("/api/v1/devices", json={"recovery_key": key}).is_success


def test_a_key_that_was_replaced_before_cancel_is_shown(browser, server, live_player, live_http):
    me = live_player()
    me.post("/me/recovery-key")
    with visiting(browser, f"{server.url}/#/profile", token=me.token) as player:
        player.press("Replace the key")
        with player.slow("**/recovery-key"):
            player.press("Replace")
            player.press("Cancel")
        key = player.page.get_by_role("textbox", name="Recovery key").input_value()
        expect(player.page.locator("#toast")).to_contain_text("too late to cancel")
    assert live_http.post("/api/v1/devices", json={"recovery_key": key}).is_success


def test_a_key_that_nobody_saw_does_not_count_as_a_way_back(browser, server, live_player):
    me = live_player()
    me.post("/me/recovery-key")
    with visiting(browser, f"{server.url}/#/profile", NETWORK_ERRORS, token=me.token) as player:
        lose_replies(player, "**/recovery-key")
        player.press("Replace the key")
        player.press("Replace")
        expect(player.page.get_by_text("Reconnecting…")).to_be_visible()
        player.press("Cancel")
        player.sees("your key may no longer work")
        player.page.goto(live_player().post("/me/link-codes")["url"])
        player.press("Sign in")
        expect(player.page.get_by_role("dialog")).to_contain_text("for good")


@pytest.fixture
def at_result(browser, live_player):
    """A player at the result of a game against Rival, their side of the API, and the room."""
    me, rival = live_player(), live_player("Rival")
    room = rival.do(started_game(me, rival, keeper="server"), "resign")
    with visiting(browser, room["invite_url"], NETWORK_ERRORS, token=me.token) as player:
        player.sees_heading("You win!")
        yield player, me, room


def choose_from_menu(player, words):
    player.press("Report or block Rival")
    player.page.get_by_role("button", name=words).click()


def test_a_cancelled_block_blocks_nobody(at_result):
    player, me, _ = at_result
    choose_from_menu(player, "Never play them again")
    cancel_while_offline(player, "Block")
    assert me.get("/me/blocks")["results"] == []


@pytest.mark.parametrize("about", ["game", "player"])
def test_a_complaint_is_kept_until_it_is_sent(at_result, about):
    player, me, room = at_result
    field = player.page.get_by_role("dialog").get_by_role("textbox")

    def open_sheet():
        player.press("Report this game") if about == "game" else choose_from_menu(player, "Tell staff")

    def is_stored():
        return bool(me.see(room)["dispute"] or me.get("/me/export")["reports"])

    open_sheet()
    field.fill("They were rude")
    player.tap_beside_sheet()
    expect(field).to_have_value("They were rude")
    cancel_while_offline(player, "Send report", cancel="Close")
    assert not is_stored()
    open_sheet()
    expect(field).to_have_value("They were rude")
    player.confirm("Send report")
    assert is_stored()


def test_a_tap_beside_a_sheet_closes_it_unless_it_was_typed_in(browser, server, live_player):
    me = live_player()
    me.another_device(name="Tablet")
    with visiting(browser, f"{server.url}/#/profile", NETWORK_ERRORS, token=me.token) as player:
        field = player.page.get_by_label("Device name")
        player.press("Rename Tablet")
        player.tap_beside_sheet()
        expect(field).to_be_hidden()
        player.press("Rename Tablet")
        field.fill("Kitchen")
        player.tap_beside_sheet()
        expect(field).to_have_value("Kitchen")
        cancel_while_offline(player, "Save", cancel="Close")
    assert "Tablet" in [device["name"] for device in me.get("/me/devices")["results"]]
