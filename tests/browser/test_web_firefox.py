"""The web client in Firefox."""

from tests.browser.web_firefox import visiting_in_firefox
from tests.browser.web_relay import HOME_URL, Relay
from tests.browser.web_visitor import near_miss, visiting

ENTER = "\ue007"


def test_firefox_races_chromium_with_a_reload_and_a_rematch(browser, server, tmp_path):
    with visiting(browser, server.url) as host, Relay(server.url) as relay:
        code = host.create_room("Race a friend", "Chromium")[-6:]
        with visiting_in_firefox(tmp_path, f"{HOME_URL}/join/{code}", relay) as guest:
            guest.tap("textbox", "Your name")
            guest.type("Firefox")
            guest.press("Join the game")
            host.press("Start the game")
            hosts_target, guests_target = guest.kept_code(), host.kept_code()

            guest.sees("Guess 1 of 10")
            for name in (*near_miss(guests_target), "Guess"):
                guest.press(name)
            guest.sees("Guess 2 of 10")
            guest.reload()
            for turn in (1, 2):
                host.guess_and_wait(near_miss(hosts_target, turn))
            guest.press("Resign")
            guest.press("Cancel")
            guest.type("".join(color[0] for color in guests_target) + ENTER)

            host.sees_heading("Firefox wins")
            for words in ("You win!", "This game was fair", "all 4 answers were true"):
                guest.sees(words)
            guest.press("Rematch")
            host.press("Accept")
            guest.sees("Race lobby")
