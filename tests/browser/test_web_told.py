"""A player is told what happened, in words meant for them."""

import re
from pathlib import Path
from typing import get_args

from playwright.sync_api import expect

from mastermind.refusal import ErrorCode
from tests.browser.web_visitor import near_miss, visiting
from tests.support.clients import started_game
from tests.support.games import CODE, owed_command


def test_a_room_is_found_in_links_as_they_arrive(browser, server, live_player):
    code = live_player("Ann").post("/rooms")["code"]
    link = f"{server.url}/join/{code}"
    with visiting(browser, server.url) as player:
        for tapped in (f"{link}.", f"{link}),", f"{link}%E2%80%9D", f"{link}/?fbclid=abc"):
            player.page.goto(tapped)
            player.sees_heading("Ann challenges you")
            assert player.page.url == link
        player.page.goto(server.url)
        for pasted in (
            f"{link}?fbclid=abc",
            f"{link}#watch",
            f"Can you crack my code? {link}. See you there",
            f" “{code[:3]}\N{EN DASH}{code[3:].lower()}”\N{ZERO WIDTH SPACE}",
        ):
            player.page.get_by_label("Room code").fill(pasted)
            player.press("Join")
            player.sees_heading("Ann challenges you")
            player.page.go_back()
        for wrong in (code[:5], f"{code}B", f"{link}B", "100%"):
            player.page.reload()
            player.page.get_by_label("Room code").fill(wrong)
            player.press("Join")
            player.is_told("six letters")


def test_a_guest_hears_of_being_removed_and_of_becoming_host(browser, server, live_player):
    host, me = live_player("Ann"), live_player()
    room = host.post("/rooms")
    with visiting(browser, room["invite_url"], token=me.token) as player:
        player.join("Bob")
        host.do(room, "kick")
        player.sees("The host has removed you")
        player.press("See the room")
        player.join("Bob")
        host.do(room, "leave")
        player.sees("Ann has left, so you are now the host.")


def test_a_rematch_offer_says_whether_anyone_is_there(browser, server, live_player):
    me, rival = live_player(), live_player("Ann")
    room = rival.do(started_game(me, rival, keeper="server"), "resign")
    with visiting(browser, room["invite_url"], token=me.token) as player:
        player.press("Rematch")
        player.sees("Ann has left. Your offer stands")
        with visiting(browser, room["invite_url"], token=rival.token):
            player.sees("Waiting for Ann to accept…")
        player.sees("Ann has left.")


def play_board(room, maker, breaker, misses):
    """The breaker misses so many times, and then finds the code if a guess is left."""
    room = maker.see(room)
    board = room["owed"][0]["board"]
    maker.do(room, "lock", **owed_command(room, room["owed"][0]))
    rows = ([near_miss(CODE)] * misses + [CODE])[: room["settings"]["guess_limit"]]
    for number, pegs in enumerate(rows, 1):
        breaker.do(room, "guess", board=board, number=number, pegs=pegs)


def two_rounds(me, rival, scoring):
    settings = {"mode": "match", "keeper": "server", "rounds": 2, "guess_limit": 8, "first_breaker": "host"}
    return started_game(me, rival, scoring=scoring, **settings)


def test_a_finished_board_stays_up_and_the_result_adds_up(browser, server, live_player):
    me, rival = live_player(), live_player("Ann")
    room = two_rounds(me, rival, "total")
    with visiting(browser, room["invite_url"], token=me.token, fake_clock=True) as player:
        player.sees("Ann is making a code")
        player.stop_time()
        play_board(room, rival, me, misses=2)
        player.sees("You cracked it in 3.")
        expect(player.answers).to_have_count(3)
        player.page.clock.run_for(5000)
        player.sees_heading("Make a code")

        play_board(room, me, rival, misses=8)
        player.sees("Ann ran out of guesses.")
        player.page.clock.run_for(6000)
        player.sees_heading("Board 2 of 4")

        play_board(room, rival, me, misses=3)
        play_board(room, me, rival, misses=0)
        expect(player.button("See the result")).to_be_visible()
        player.page.clock.run_for(2000)
        player.sees_heading("Board 4 of 4")
        player.press("See the result")
        for words in ("You took 7 guesses in all, against 10.", "Total: 7", "Total: 10", "counts as 9"):
            player.sees(words)


def test_a_result_shows_its_tie_break(browser, server, live_player):
    me, rival = live_player(), live_player("Ann")
    room = two_rounds(me, rival, "best_round")
    for maker, breaker, misses in ((rival, me, 3), (me, rival, 1), (rival, me, 1), (me, rival, 4)):
        play_board(room, maker, breaker, misses)
    with visiting(browser, room["invite_url"], token=me.token) as player:
        player.sees("The best rounds were level, and your next best round took 4 guesses, against 5.")
        player.sees("Best: 2, then 4")
        player.sees("Best: 2, then 5")


def test_refusals_are_worded_for_players(browser, server, live_player):
    me, host = live_player(), live_player()
    room = host.post("/rooms")
    with visiting(browser, room["invite_url"], "status of 40[04]", token=me.token) as player:
        for name, words in (
            ("x" * 25, "Keep it to 24 characters."),
            ("Perfect bot", "too like a bot"),
            ("\N{HANGUL FILLER}", "something that can be seen"),
            ("Z" + "\N{COMBINING RING ABOVE}" * 9, "Try a plainer one."),
        ):
            player.page.get_by_label("Your name").fill(name)
            player.press("Join the game")
            player.is_told(words)
        player.page.goto(f"{server.url}/#/run/{host.post('/runs')['id']}/1")
        player.sees("it belongs to another player")


def test_no_refusal_shows_the_servers_own_words(browser, server):
    table = (Path(__file__).parents[2] / "webclient/core/refusals.js").read_text()
    assert set(get_args(ErrorCode)) <= set(re.findall(r"^  (\w+): ", table, re.MULTILINE))
    errors = [{"pointer": "/new", "detail": "FOR PROGRAMMERS", "code": "new"}]
    with visiting(browser, f"{server.url}/#/profile", "status of 400") as player:
        player.page.get_by_label("Your name").fill("Ann")
        problem = {"code": "from_a_later_release", "detail": "FOR PROGRAMMERS", "errors": errors}
        player.page.route(
            "**/me",
            lambda route: route.fulfill(status=400, json=problem, content_type="application/problem+json"),
        )
        player.press("Save")
        expect(player.page.get_by_role("alert")).to_have_text(
            re.compile(r"^That didn.t work. Reload the page, and try again.$")
        )
