"""Races between browsers."""

from playwright.sync_api import expect

from tests.browser.web_relay import HOME_URL, Relay
from tests.browser.web_visitor import near_miss, visiting

MARKUP = "<img src=x onerror=a()>"


def test_a_device_kept_race_with_a_reload_a_spectator_and_a_rematch(browser, server):
    with visiting(browser, server.url) as host:
        invite = host.create_room("Race a friend", "Host")
        host.choose("8")
        with visiting(browser, invite) as guest:
            guest.sees("8 guesses")
            guest.join("Guest")
            host.press("Start the game")
            hosts_target, guests_target = guest.kept_code(), host.kept_code()
            host.guess_and_wait(near_miss(hosts_target))
            guest.guess_and_wait(near_miss(guests_target))

            host.page.reload()
            expect(host.answers).to_have_count(1)
            guest.guess_and_wait(near_miss(guests_target, 2))
            guest.guess_and_wait(guests_target)
            guest.sees("You can put your device down.")
            guest.page.goto("about:blank")
            host.sees("Away")
            host.sees("Guest cracked it in 3")

            with visiting(browser, invite) as spectator:
                spectator.sees("You are watching this race.")
                host.guess(hosts_target)
                spectator.sees_heading("Host wins")
            host.sees_heading("You win!")
            host.sees("You cracked the code in 2 guesses, against 3.")
            guest.page.goto(invite)
            guest.sees_heading("Host wins")
            for player in (host, guest):
                player.sees_heading("This game was fair")
                player.sees("all 5 answers were true")

            host.press("Rematch")
            guest.press("Accept")
            for player in (host, guest):
                player.sees_heading("Race lobby")
            assert host.page.url == guest.page.url != invite


def test_a_race_over_plain_http_needs_no_crypto_subtle(browser, server):
    with Relay(server.url) as relay, visiting(browser, HOME_URL, proxy=relay.proxy) as host:
        assert host.page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
        code = host.create_room("Race a friend", "Host")[-6:]
        host.press("Copy")
        expect(host.page.get_by_role("alert")).to_contain_text("Link copied")
        with visiting(browser, HOME_URL, proxy=relay.proxy) as guest:
            guest.page.get_by_label("Room code").fill(f"{code[:3]} {code[3:]}".lower())
            guest.press("Join")
            guest.join("Guest")
            host.press("Start the game")
            host.guess_and_wait(near_miss(guest.kept_code()))
            guest.guess(host.kept_code())
            guest.sees_heading("You win!")
            for player in (host, guest):
                player.sees_heading("This game was fair")


def test_a_name_made_of_markup_stays_text_and_a_game_can_be_reported(browser, server):
    with (
        visiting(browser, server.url) as host,
        visiting(browser, host.create_room("Race a friend", MARKUP)) as guest,
    ):
        guest.sees_heading(f"{MARKUP} challenges you")
        guest.join("Guest")
        host.press("Start the game")
        guest.press("Resign")
        guest.sees(MARKUP)
        guest.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
        guest.sees_heading(f"{MARKUP} wins")
        host.sees("Guest resigned.")
        expect(guest.page.locator("img")).to_have_count(0)

        guest.press("Report this game")
        guest.page.get_by_label("What went wrong?").fill("Their name looks odd.")
        guest.press("Send report")
        guest.sees("This game has been reported")


def test_an_unknown_room_and_a_bad_name_are_explained(browser, server):
    with visiting(browser, f"{server.url}/join/BBBBBB", expected_errors="status of 400") as player:
        player.sees_heading("No such room")
        player.follow("Back to the start")
        player.follow("Race a friend")
        player.page.get_by_label("Your name").fill("x" * 25)
        player.press("Create room")
        expect(player.page.get_by_role("alert")).to_contain_text("24")
        expect(player.page.get_by_label("Your name")).to_have_value("x" * 25)
