"""A player outlives the browser's storage, but not a sign-out."""

import pytest
from playwright.sync_api import expect

from tests.browser.web_relay import HOME_URL, NETWORK_ERRORS, Relay
from tests.browser.web_visitor import visiting
from tests.support.services import wait_until


def cookies(player):
    return [cookie["value"] for cookie in player.page.context.cookies()]


def holds_cookie(player, token):
    wait_until(lambda: player.page.title() and cookies(player) == [token])


def as_before_cookies(player, token):
    """Puts a token in storage alone, and visits."""
    player.sees_heading("Solo")
    player.page.evaluate("token => localStorage['mastermind.v1.token'] = JSON.stringify(token)", token)
    player.page.reload()
    holds_cookie(player, token)


def come_back_with_storage_erased(player, url):
    player.page.evaluate("localStorage.clear()")
    player.page.goto(url)


def is_a_newcomer(player):
    player.sees_heading("Solo")
    expect(player.page.get_by_role("link", name="Your player")).to_be_hidden()


def test_a_new_player_is_restored_on_a_home_network_too(browser, server):
    with Relay(server.url) as relay, visiting(browser, HOME_URL, proxy=relay.proxy) as player:
        player.create_room("Race a friend", "Ann")
        holds_cookie(player, token := player.token())
        assert player.page.evaluate("document.cookie") == ""
        come_back_with_storage_erased(player, HOME_URL)
        player.follow("Your player: Ann")
        assert player.token() == token


def test_an_installed_app_that_is_given_only_cookies_has_the_player(browser, server, live_player):
    with visiting(browser, server.url) as player, visiting(browser, "about:blank") as app:
        as_before_cookies(player, live_player("Ann").token)
        [cookie] = player.page.context.cookies()
        app.page.context.add_cookies([cookie | {"expires": cookie["expires"] - 86_400}])
        app.page.goto(server.url)
        app.follow("Your player: Ann")
        wait_until(lambda: app.page.context.cookies()[0]["expires"] >= cookie["expires"])


def test_no_new_player_is_made_while_the_cookie_cannot_be_read(browser, server, live_player):
    me = live_player()
    with visiting(browser, server.url, NETWORK_ERRORS) as player:
        as_before_cookies(player, me.token)
        player.page.route("**/session", lambda route: route.abort())
        come_back_with_storage_erased(player, f"{server.url}/?#/profile")
        expect(player.page.get_by_text("Reconnecting…")).to_be_visible()
        player.page.unroute("**/session")
        player.sees_heading("Your player")
        assert player.token() == me.token


@pytest.mark.parametrize("is_cookie_cleared", [True, False])
@pytest.mark.parametrize("way", ["sign out", "delete"])
def test_leaving_ends_the_cookie(browser, server, live_player, way, is_cookie_cleared):
    me = live_player()
    me.post("/me/recovery-key")
    with visiting(browser, server.url, NETWORK_ERRORS) as player:
        as_before_cookies(player, me.token)
        player.follow("Your player")
        if not is_cookie_cleared:
            player.page.route("**/session", lambda route: route.abort())
        if way == "delete":
            player.press("Delete my player")
            player.confirm("Delete")
        else:
            player.page.get_by_role("button", name="Remove Chrome").click()
            player.confirm("Sign out")
        is_a_newcomer(player)
        wait_until(lambda: cookies(player) == ([] if is_cookie_cleared else [me.token]))
        player.page.evaluate("localStorage.clear()")
        player.page.unroute("**/session")
        player.page.reload()
        is_a_newcomer(player)
        assert cookies(player) == []


def test_a_sign_out_that_the_cookie_missed_ends_it_at_the_next_visit(browser, server, live_player):
    with visiting(browser, server.url) as player:
        as_before_cookies(player, live_player().token)
        player.page.evaluate("localStorage['mastermind.v1.token'] = 'null'")
        player.page.reload()
        is_a_newcomer(player)
        wait_until(lambda: cookies(player) == [])


def test_the_cookie_follows_a_switch(browser, server, live_player):
    before, after = live_player(), live_player("After")
    with visiting(browser, server.url) as player:
        as_before_cookies(player, before.token)
        player.page.goto(after.post("/me/link-codes")["url"])
        player.press("Sign in")
        player.confirm("Switch")
        holds_cookie(player, player.token())
        come_back_with_storage_erased(player, server.url)
        player.follow("Your player: After")
