"""Back, and tabs that the game has left behind."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.web_phone import Phone
from tests.browser.web_relay import HOME_URL, NETWORK_ERRORS, Relay
from tests.browser.web_visitor import visiting
from tests.support.clients import started_game
from tests.support.games import CODE


def test_a_stale_home_or_result_asks_before_it_ends_a_run(browser, server, live_player):
    me = live_player()
    with visiting(browser, server.url, token=me.token) as player:
        dialog = player.page.get_by_role("dialog")
        player.sees_heading("Solo")
        old = me.post("/runs", rules="classic")
        player.press("Play solo")
        expect(dialog).to_contain_text("Your Classic run will end at stage 1.")
        player.follow("Go back to that run")
        player.sees_heading("Stage 1 of 10")

        live = me.post("/runs", rules="advanced")
        player.page.reload()
        player.sees_heading("Run ended")
        assert old["id"] in player.page.url
        player.press("Play again")
        expect(dialog).to_contain_text("Your Advanced run")
        assert me.get("/me")["active_run"] == live["id"]
        player.confirm("New run")
        player.sees_heading("Stage 1 of 10")
        assert me.get(f"/runs/{live['id']}")["status"] == "abandoned"


@pytest.mark.parametrize("game", ["solo", "daily"])
def test_a_board_catches_up_when_the_player_comes_back_to_it(browser, server, live_player, game):
    me = live_player()
    if game == "solo":
        run = me.post("/runs")["id"]
        address, path, place = f"run/{run}/1", f"/runs/{run}", {"stage": 1}
    else:
        address, path, place = "daily", f"/daily/{me.get('/daily')['date']}", {}
    with visiting(browser, f"{server.url}/#/{address}", token=me.token) as visitor:
        player = Phone(visitor.page, relay=None)
        expect(player.board).to_be_visible()
        come_back = player.hide()
        me.post(f"{path}/guess", **place, number=1, pegs=CODE)
        come_back()
        # On the board, or in the result if that guess happened to be the code.
        expect(player.page.get_by_role("img", name=", ".join(CODE)).first).to_be_visible()


def test_back_closes_a_dialog_but_not_a_key_that_is_shown_once(browser, server, live_player):
    with visiting(browser, server.url, token=live_player().token) as player:
        dialog = player.page.get_by_role("dialog")
        player.follow("Your player")
        player.press("Delete my player")
        player.page.go_back()
        player.sees_heading("Solo")
        expect(dialog).to_be_hidden()

        player.follow("Your player")
        player.press("Make a recovery key")
        expect(dialog).to_be_visible()
        player.page.go_back()
        expect(player.page.locator("h1")).to_have_text("Mastermind")
        player.confirm("I have saved it")


def test_the_games_end_closes_a_dialog_but_not_a_report_being_typed(browser, server, live_player):
    me, rival = live_player(), live_player("Rival")
    first, second = (started_game(me, rival, keeper="server") for _ in range(2))
    with visiting(browser, first["invite_url"], token=me.token) as player:
        player.press("Resign")
        rival.do(first, "resign")
        player.sees_heading("You win!")
        expect(player.page.get_by_role("dialog")).to_be_hidden()

        player.page.goto(second["invite_url"])
        player.press("Report or block Rival")
        player.page.get_by_role("button", name="Tell staff").click()
        player.page.get_by_label("What is wrong?").fill("Their name")
        rival.do(second, "resign")
        expect(player.page.locator("h1")).to_have_text("Race over")
        player.confirm("Send report")


def test_a_stale_board_spends_no_guess(browser, server, live_player):
    me = live_player()
    run = me.post("/runs", rules="advanced")
    with visiting(browser, f"{server.url}/#/run/{run['id']}/1", "status of 409", token=me.token) as player:
        player.place(["red"] * 4)
        me.post(f"/runs/{run['id']}/guess", stage=1, number=1, pegs=["blank"] * 4)
        player.press("Guess")
        player.is_told("nothing was spent")
        assert len(me.get(f"/runs/{run['id']}")["stages"][0]["guesses"]) == 1


def test_leaving_a_stale_lobby_does_not_resign_its_game(browser, server, live_player):
    host, me = live_player(), live_player()
    room = host.post("/rooms", keeper="server")
    me.do(room, "join")
    url = f"{HOME_URL}/join/{room['code']}"
    with (
        Relay(server.url) as relay,
        visiting(browser, url, NETWORK_ERRORS, relay.proxy, me.token, fake_clock=True) as player,
    ):
        player.sees("to start…")
        player.stop_time()
        relay.stall_sockets()
        host.do(room, "start")
        player.press("Leave the room")
        player.is_told("The game has just begun")
        assert me.see(room)["status"] == "playing"


def test_a_tab_that_slept_through_a_switch_of_player_follows_it(browser, server, live_player):
    before, after = live_player("Before"), live_player("After")
    with visiting(browser, f"{server.url}/#/profile", token=before.token) as visitor:
        player = Phone(visitor.page, relay=None)
        player.press("Delete my player")
        come_back = player.hide()
        # A page hears nothing of its own changes to storage, just as a frozen one hears nothing of others'.
        player.page.evaluate("token => localStorage['mastermind.v1.token'] = token", json.dumps(after.token))
        come_back()
        expect(player.page.get_by_role("dialog")).to_be_hidden()
        expect(player.page.get_by_placeholder("After")).to_be_visible()


def test_a_slow_new_player_does_not_replace_one_that_another_tab_made(browser, server, live_player):
    other = live_player()
    with visiting(browser, server.url) as player:
        with player.slow("**/players"):
            player.press("Play solo")
            player.waits_on("Play solo")
            player.page.evaluate(
                "token => localStorage['mastermind.v1.token'] = token", json.dumps(other.token)
            )
        player.sees_heading("Stage 1 of 10")
        assert other.get("/me")["active_run"] in player.page.url
