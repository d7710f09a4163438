"""A lost connection is shown, and loses nothing."""

from playwright.sync_api import expect

from tests.browser.web_relay import HOME_URL, NETWORK_ERRORS, Relay
from tests.browser.web_visitor import near_miss, visiting


def reconnecting(player):
    return player.page.get_by_role("status").filter(has_text="Reconnecting")


def test_a_race_resumes_with_the_steps_of_both_sides(browser, server):
    with Relay(server.url) as relay, visiting(browser, HOME_URL, NETWORK_ERRORS, relay.proxy) as host:
        code = host.create_room("Race a friend", "Host")[-6:]
        with visiting(browser, f"{server.url}/join/{code}") as guest:
            guest.join("Guest")
            host.press("Start the game")
            host.sees("Guess 1 of 10")

            relay.cut()
            expect(reconnecting(host)).to_be_visible()
            host.guess(near_miss(guest.kept_code()))
            guest.guess(near_miss(host.kept_code()))
            guest.sees("Waiting for Host\u2019s device to answer")
            guest.sees("Away")

            relay.mend()
            expect(reconnecting(host)).to_be_hidden()
            for player in (host, guest):
                expect(player.answers).to_have_accessible_name("0 black, 4 white")


def test_a_solo_guess_waits_for_the_connection(browser, server):
    with Relay(server.url) as relay, visiting(browser, HOME_URL, NETWORK_ERRORS, relay.proxy) as player:
        player.press("Play solo")
        player.place(["red", "orange", "yellow", "green"])
        relay.cut()
        player.press("Guess")
        expect(reconnecting(player)).to_be_visible()

        relay.mend()
        expect(player.page.get_by_role("img", name="black,")).to_have_count(1)
        expect(reconnecting(player)).to_be_hidden()
