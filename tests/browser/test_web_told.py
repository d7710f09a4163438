"""A player is told what happened, in words meant for them."""

import re
from pathlib import Path
from typing import get_args

import pytest
from playwright.sync_api import expect

from mastermind.refusal import ErrorCode
from tests.browser.web_phone import Phone
from tests.browser.web_runs import staged_runs
from tests.browser.web_visitor import near_miss, visiting
from tests.support.clients import started_game
from tests.support.games import CODE, owed_command, play_out
from tests.support.services import wait_until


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


def test_an_offer_is_not_kept_alive_by_a_player_who_is_not_looking(browser, server, live_player):
    me, rival = live_player(), live_player()
    room = rival.do(started_game(me, rival, keeper="server"), "resign")
    with visiting(browser, room["invite_url"], token=me.token, fake_clock=True) as visitor:
        player = Phone(visitor.page, relay=None)
        player.press("Rematch")
        player.sees("while you stay here")
        come_back = player.hide()
        player.page.clock.fast_forward(60_000)
        wait_until(lambda: not rival.see(room)["rematch"]["offered"])
        come_back()
        expect(player.button("Rematch")).to_be_visible()


@pytest.mark.parametrize("ending", ["absence", "block"])
def test_an_offer_that_has_ended_cannot_be_accepted(browser, server, live_player, ending):
    me, rival = live_player(), live_player("Ann")
    room = rival.do(started_game(me, rival, keeper="server"), "resign")
    with visiting(browser, room["invite_url"], token=me.token) as player:
        expect(player.button("Rematch")).to_be_visible()
        rival.do(room, "rematch")
        expect(player.button("Accept")).to_be_visible()
        if ending == "block":
            assert rival.request("POST", "/me/blocks", json={"player": me.id}).is_success
        expect(player.page.get_by_role("alert")).to_have_text("The rematch is off.", timeout=100_000)
        expect(player.button("Accept")).to_be_hidden()


def test_home_reads_a_room_with_the_players_offer_only_once(browser, server, live_player):
    me, rival = live_player(), live_player()
    rooms = [rival.do(started_game(me, rival, keeper="server"), "resign") for _ in range(4)]
    me.do(rooms[0], "rematch")  # Too old for Home's own list, and news to this browser.
    with visiting(browser, "about:blank", token=me.token) as player:
        reads = []
        player.page.on("request", lambda request: rooms[0]["code"] in request.url and reads.append(request))
        player.page.goto(server.url)
        player.sees("1 more")
        started_game(rival, me, keeper="server")
        player.sees("Your turn")
        assert len(reads) == 1


def test_too_many_lobbies_are_worded(browser, server, live_player):
    me, host = live_player(), live_player()
    for _ in range(50):
        me.post("/rooms")
    with visiting(browser, f"{server.url}/#/new/race", "status of 409", token=me.token) as player:
        player.press("Create room")
        player.is_told("as many open rooms as a player can")
        player.page.goto(host.post("/rooms")["invite_url"])
        player.press("Join the game")
        player.is_told("as many open rooms as a player can")


def test_too_many_games_are_worded(browser, server, live_player):
    me, rival = live_player(), live_player()
    for _ in range(200):
        started_game(me, rival, keeper="server", turn_seconds=86_400)
    live_player().do(lobby := me.post("/rooms"), "join")
    with visiting(browser, f"{server.url}/#/quick", "status of 409", token=me.token) as player:
        player.sees("You have as many games in play as a player can.")
        player.page.goto(lobby["invite_url"])
        player.press("Start the game")
        player.is_told("One of you has as many games in play as a player can")


def test_a_level_race_with_long_turns_is_a_draw(browser, server, live_player):
    me, rival = live_player(), live_player()
    room = play_out(started_game(me, rival, keeper="device", turn_seconds=86_400), me, rival)
    with visiting(browser, room["invite_url"], token=me.token) as player:
        player.sees_heading("a draw")
        player.sees("With this long for each move, the clock does not break a tie.")


def test_home_says_that_a_best_was_a_win(browser, server, live_player):
    me = live_player()
    staged_runs(server, (me, "distinct", ["xxx!"] * 8 + ["hx!"] * 2))
    with visiting(browser, server.url, token=me.token) as player:
        player.sees(re.compile(r"Best: [\d,]+ points, won"))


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
