"""The daily code, its place on Home, and the guide to playing well."""

import re
from dataclasses import astuple
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from mastermind.pegs import Answer, Clue, score
from mastermind.solver.review import review_board
from tests.browser.web_visitor import Visitor, visiting
from tests.support.clients import Player, http_client, started_game
from tests.support.rows import fitting_codes, other_than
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


def home_and_daily(visitor, server):
    """Two tabs of one browser, on Home and on the daily code. Their clock is set to the server's."""
    visitor.page.clock.set_system_time(server.clock)
    visitor.page.reload()
    daily = Visitor(visitor.page.context.new_page())
    daily.page.goto(f"{server.url}/#/daily")
    return visitor, daily


def test_open_pages_notice_the_players_midnight(browser, new_server):
    midnight = datetime(2027, 3, 2, tzinfo=ZoneInfo("Asia/Tokyo")).timestamp()
    server = new_server()
    server.clock = midnight - HOUR
    server.start()
    with http_client(server.url) as http:
        winner, slow = Player(http), Player(http)
    in_tokyo = partial(visiting, browser, server.url, "ERR_|WebSocket", fake_clock=True, zone="Asia/Tokyo")
    with in_tokyo(token=winner.token) as first, in_tokyo(token=slow.token) as second:
        winners_home, result = home_and_daily(first, server)
        guesses = crack(result)
        result.sees_heading("Daily code, 1 Mar")
        winners_home.page.reload()
        winners_home.sees(f"Cracked in {guesses}")
        with http_client(server.url) as winner.http:
            code = winner.get("/daily")["secret"]

        slow_home, board = home_and_daily(second, server)
        board.guess_and_wait(other_than(code))
        slow_home.page.reload()
        slow_home.sees("Guess 2 of 8")

        for tab in (result, board):
            tab.page.clock.fast_forward("50:00")
        expect(result.page.get_by_role("timer")).to_have_text(re.compile(r"^\d:\d\d$"))
        board.sees("Six colours, and they may repeat.")

        server.stop()
        server.clock = midnight
        server.start()
        for tab in (result, board):
            tab.page.clock.fast_forward("10:00")

        winners_home.sees("1-day streak")
        result.sees("Next codeReady")
        result.press(f"Play {TODAYS_CODE.lower()}")
        result.sees("2 Mar")

        slow_home.sees("Finish yesterday")
        board.sees("There is a newer code, but you can finish this one.")
        board.guess(code)
        board.sees_heading("Daily code, 1 Mar")
        board.sees("Streak1Best1Next codeReady")
        board.press(f"Play {TODAYS_CODE.lower()}")
        board.sees("2 Mar")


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
