"""The board game in the browser."""

from playwright.sync_api import expect

from tests.browser.web_visitor import visiting

HOSTS_CODE = ["pink", "pink", "red", "blue"]
GUESTS_CODE = ["green", "yellow", "green", "orange"]


def make_code(player, pegs):
    player.sees_heading("Make a code")
    player.place(pegs)
    player.press("Lock it in")


def test_two_players_make_and_break_in_turn(browser, server):
    with (
        visiting(browser, server.url) as host,
        visiting(browser, host.create_room("Board game", "Host")) as guest,
    ):
        guest.join("Guest")
        host.press("Start the game")
        guest.sees("Host is making a code")
        make_code(host, HOSTS_CODE)
        guest.guess_and_wait(["pink", "red", "red", "pink"])
        expect(guest.answers).to_have_accessible_name("2 black, 1 white")
        expect(host.page.get_by_role("img", name="pink, red, red, pink")).to_be_visible()
        guest.guess(HOSTS_CODE)

        host.sees("Guest cracked it in 2.")
        make_code(guest, GUESTS_CODE)
        host.guess(GUESTS_CODE)
        host.sees_heading("You win!")
        guest.sees_heading("Host wins")
        guest.sees_heading("This game was fair")
        expect(guest.page.locator(".grade")).to_have_count(2)
        guest.choose("Host")
        expect(guest.page.locator(".grade")).to_have_count(1)


def test_a_bot_plays_both_parts_and_the_server_is_checked(browser, server):
    with visiting(browser, server.url) as player:
        player.follow("Play a bot")
        player.choose("Board game")
        player.choose("Perfect")
        player.press("Create room")
        player.sees("Perfect bot")
        player.page.get_by_text("More settings").click()
        player.choose("Your opponent")
        player.press("Start the game")
        player.guess_and_wait(HOSTS_CODE)
        player.press("Resign")
        player.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
        player.sees("You resigned.")
        player.sees_heading("This game was fair")
        player.press("Rematch")
        player.press("Start the game")
        make_code(player, ["green"] * 4)
        bot_at_work = player.page.get_by_role("img", name="black,").or_(
            player.page.get_by_text("cracked it in")
        )
        expect(bot_at_work.first).to_be_visible()
