"""Home's list of games, and what a player can do about an opponent."""

from playwright.sync_api import expect

from tests.browser.web_visitor import visiting
from tests.support.clients import started_game

RULE_FOR_HOST = """
from mastermind.room.commands import Ruling
from core.code_guessing import Caller
from rooms.actions.rooms import perform
staff = User.objects.create(username="judge-of-{code}")
perform("{code}", Caller(), Ruling("upheld", "host", "It was the cat.", staff.id))
"""


def test_home_keeps_up_and_brings_an_old_game_that_ends_to_the_top(browser, server, live_player):
    me, slow, quick = live_player(), live_player("Slow"), live_player("Quick")
    old = me.post("/rooms", mode="race", keeper="server")
    for _ in range(3):
        me.do(started_game(me, quick, mode="race", keeper="server"), "resign")
    with visiting(browser, server.url, token=me.token) as player:
        lines = player.page.get_by_role("region", name="Your games").get_by_role("listitem")
        expect(lines.first).to_contain_text("Waiting for a friend")
        slow.do(old, "join")
        expect(lines.first).to_contain_text("Ready to start")
        me.do(old, "start")
        slow.do(old, "resign")
        expect(lines.first).to_contain_text("SlowNewYou won")

        waiting = started_game(quick, me, mode="race", keeper="server")
        slow.do(old, "rematch")
        expect(lines).to_contain_text(["Your turn", "Wants a rematch", "You lost"])
        me.do(waiting, "resign")
        player.page.reload()
        player.follow("Wants a rematch")
        player.sees("Slow wants a rematch.")
        player.follow("Home")
        expect(lines.first).to_contain_text("You lost")
        player.sees("Save a recovery key")
        player.follow("See all")
        expect(player.page.get_by_role("listitem").filter(has_text="Quick")).to_have_count(4)


def test_a_player_is_reported_blocked_and_unblocked(browser, server, live_player):
    me, rude = live_player(), live_player("Rude")
    mine, theirs = me.post("/rooms"), rude.post("/rooms")
    rude.do(mine, "join")
    with visiting(browser, mine["invite_url"], token=me.token) as player:
        player.press("Report or block Rude")
        player.page.get_by_role("button", name="Tell staff").click()
        player.page.get_by_label("What is wrong?").fill("A rude name.")
        player.confirm("Send report")
        assert "A rude name." in me.request("GET", "/me/export").text

        player.press("Report or block Rude")
        player.page.get_by_role("button", name="Never play them").click()
        player.confirm("Block")
        player.sees("Waiting for a friend")
        player.page.goto(theirs["invite_url"])
        player.press("Join the game")
        expect(player.page.get_by_role("alert")).to_contain_text("one of you has blocked the other")

        player.page.goto(f"{server.url}/#/profile")
        player.press("Unblock Rude")
        player.sees("Unblocked")
        assert rude.do(mine, "join")["you"] == "guest"


def test_a_ruling_is_news_on_home_until_it_is_read(browser, server, live_player):
    me, rival = live_player(), live_player("Ann")
    room = me.do(started_game(me, rival, keeper="server"), "resign")
    me.do(room, "dispute", reason="My cat pressed it.")
    with visiting(browser, room["invite_url"], token=me.token) as player:
        line = player.page.get_by_role("region", name="Your games").get_by_role("listitem")
        player.sees("staff will look at it")
        player.follow("Home")
        expect(line).to_contain_text("AnnYou lost · reported")
        server.manage("shell", "-c", RULE_FOR_HOST.format(code=room["code"]))
        expect(line).to_contain_text("AnnNewStaff ruled · You won")
        player.follow("Staff ruled")
        player.sees("Staff looked at this game and changed the result.")
        player.follow("Home")
        expect(line).to_contain_text("AnnStaff ruled")
