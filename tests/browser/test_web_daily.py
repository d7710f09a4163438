"""The daily code, its place on Home, and the guide to playing well."""

import re
from dataclasses import astuple
from datetime import UTC, datetime

from playwright.sync_api import expect

from mastermind.pegs import Answer, Clue, fitting_codes, score
from mastermind.solver.review import review_board
from tests.browser.web_visitor import visiting
from tests.support.clients import Player, http_client, started_game
from tests.support.server import Server

EVENING = datetime(2027, 3, 1, 23, 0, tzinfo=UTC).timestamp()
HOUR = 3600
TODAYS_CODE = "Today\N{RIGHT SINGLE QUOTATION MARK}s code"


def crack(player):
    """Plays the board out, and gives the guesses that it took."""
    while True:
        clues = player.clues()
        fitting = player.possible_codes("classic")
        pegs = min(fitting[:40], key=lambda pegs: -len({score(code, pegs) for code in fitting}))
        player.guess_and_wait(pegs)
        if player.board.locator(".cracked").count() or not player.board.is_visible():
            return len(clues) + 1


def test_a_daily_is_finished_after_midnight_and_the_next_one_follows(browser, tmp_path, new_storage):
    server = Server(tmp_path, **new_storage())
    server.clock = EVENING
    server.start()
    try:
        with http_client(server.url) as http:
            me, late = Player(http), Player(http)
        with (
            visiting(browser, server.url, "ERR_|WebSocket", token=me.token) as player,
            visiting(browser, f"{server.url}/#/daily", "status of 404", token=late.token) as latecomer,
        ):
            player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
            player.follow(TODAYS_CODE)
            player.place(["red", "red", "green", "blue"])
            player.button("Guess").dblclick()
            player.wait_for_answer(0)
            latecomer.place(["pink"] * 4)
            server.stop()
            server.clock += 2 * HOUR
            server.start()
            with http_client(server.url) as me.http:
                begun = me.get("/daily/2027-03-01")
                assert len(begun["guesses"]) == 1

            latecomer.press("Guess")
            expect(latecomer.page.get_by_role("alert")).to_contain_text("Your guess was not used")
            latecomer.sees("2 Mar")
            expect(latecomer.answers).to_have_count(0)

            if begun["status"] == "playing":  # All but one day in 1,296.
                player.page.reload()
                player.sees("you can finish this one")
                crack(player)
                player.press(f"Play {TODAYS_CODE.lower()}")
            else:
                player.page.reload()
            player.sees("2 Mar")
            guesses = crack(player)
            player.sees_heading("Cracked!")
            player.sees("Streak2Best2")
            expect(player.page.get_by_role("timer")).to_have_text(re.compile(r"22:5\d:\d\d"))
            chart = re.compile(rf"{guesses} guess(es)?: 1 player, you included")
            expect(player.page.get_by_role("img", name=chart)).to_be_visible()
            player.sees("Possible codes left after each guess")
            player.press("Share")
            expect(player.page.get_by_role("alert")).to_contain_text("Copied")
            shared = player.page.evaluate("navigator.clipboard.readText()")
            assert shared.startswith(f"Mastermind 2027-03-02 {guesses}/8\n")
            player.follow("Home")
            player.sees(f"Cracked in {guesses}")
    finally:
        server.kill()


def test_the_day_is_the_players_own(browser, new_server):
    server = new_server()
    server.clock = EVENING + 2 * HOUR  # 17:00 on 1 March in Los Angeles, and 2 March in UTC and Tokyo.
    server.start()
    with visiting(browser, f"{server.url}/#/daily", zone="America/Los_Angeles") as player:
        player.sees("1 Mar")
        crack(player)
        player.sees_heading("Daily code, 1 Mar")
        expect(player.page.get_by_role("timer")).to_have_text(re.compile(r"^6:5\d:\d\d"))
        token = player.token()
    with visiting(browser, server.url, token=token, zone="Asia/Tokyo") as traveller:
        traveller.follow("1-day streak")
        traveller.sees("2 Mar")


def test_a_date_that_a_move_east_skipped_is_offered_first(browser, new_server):
    server = new_server()
    server.clock = EVENING + 11.5 * HOUR  # 1 March in Pago Pago, and 3 March on Kiritimati.
    server.start()
    with visiting(browser, f"{server.url}/#/daily", zone="Pacific/Pago_Pago") as player:
        crack(player)
        player.sees_heading("Daily code, 1 Mar")
        token = player.token()
    with visiting(browser, server.url, token=token, zone="Pacific/Kiritimati") as traveller:
        traveller.follow("Keep your streak")
        traveller.sees("Your new time zone skipped this date.")
        crack(traveller)
        traveller.sees("Streak2Best2")
        traveller.press(f"Play {TODAYS_CODE.lower()}")
        traveller.sees("3 Mar")


def test_quick_match_and_todays_code_are_on_homes_first_screen(browser, server, live_player):
    busy, rival = live_player(), live_player()
    for _ in range(4):
        started_game(busy, rival, mode="race", keeper="server")
    for token in (None, busy.token):
        with visiting(browser, server.url, token=token) as player:
            player.page.set_viewport_size({"width": 360, "height": 640})
            for name in ("Quick match", TODAYS_CODE):
                expect(player.page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
            expect(player.button("Play solo")).to_be_in_viewport()


def test_the_guides_example_agrees_with_the_solver(browser, server):
    with visiting(browser, server.url) as player:
        player.press("How to play")
        player.page.get_by_text("How to play well").click()
        example = player.page.get_by_role("figure", name="A worked example")
        text = example.inner_text()
        *rows, probe = example.get_by_role("img").evaluate_all("all => all.map(each => each.ariaLabel)")
    clues = [
        Clue(tuple(pegs.split(", ")), Answer(*map(int, re.findall(r"\d", keys))))
        for pegs, keys in zip(rows[::2], rows[1::2], strict=True)
    ]
    left, probe = fitting_codes("classic", clues), tuple(probe.split(", "))

    def reviewed(pegs):
        return review_board("classic", [*clues, Clue(pegs, score(left[0], pegs))]).guesses[-1]

    assert f"{len(left)} codes are left" in text
    assert f"{min(reviewed(code).expected_guesses for code in left):g} more guesses on average" in text
    assert f"{reviewed(probe).expected_guesses:g} more on average" in text
    assert reviewed(probe).grade == "best"
    answers = {code[0]: astuple(score(code, probe)) for code in left}
    assert answers == {"orange": (1, 0), "pink": (0, 1), "yellow": (0, 0), "blue": (0, 0)}
