"""Names that change, and players who go, while a screen is open."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.web_layout import Inspector
from tests.browser.web_visitor import visiting
from tests.support.clients import started_game

_RESET = """
from players.actions.moderation_by_staff import Decision, reset_name
reset_name({!r}, Decision(User.objects.get_or_create(username="moderator")[0].id))
"""


def reset_name(server, player):
    server.manage("shell", "-c", _RESET.format(player.id))
    return player.get("/me")["name"]


@pytest.mark.parametrize("form", ["invitation", "new room", "profile"])
def test_a_form_that_was_open_does_not_undo_a_reset(browser, server, live_player, form):
    me, eye = live_player(), Inspector()
    address, button = {
        "invitation": (live_player().post("/rooms")["invite_url"], "Join the game"),
        "new room": (f"{server.url}/#/new/race", "Create room"),
        "profile": (f"{server.url}/#/profile", "Save"),
    }[form]
    with visiting(browser, f"{server.url}/#/profile", token=me.token) as player:
        field = player.page.get_by_label("Your name")
        field.fill("Rude")
        player.press("Save")
        player.is_told("You play as Rude.")
        player.page.goto(address)
        expect(player.button(button)).to_be_visible()
        expect(field).to_have_value("Rude")
        given = reset_name(server, me)
        changes = player.changes()
        player.press(button)
        player.sees("Staff have reset your name")
        assert me.get("/me")["name"] == given
        assert not any(url.endswith("/me") for url in changes)
        eye.look(player, f"reset-{form.replace(' ', '-')}")
    assert not eye.faults, "\n".join(eye.faults)


def test_home_tells_of_a_reset_until_another_name_is_chosen(browser, server, live_player):
    me = live_player("Rude")
    reset_name(server, me)
    with visiting(browser, server.url, "status of 400", token=me.token) as player:
        player.follow("Staff have reset your name")
        for name, words in (("Rude", "Try another."), ("শ্রীকান্ত বন্দ্যোপাধ্যায়", "You play as শ্রীকান্ত বন্দ্যোপাধ্যায়.")):
            player.page.get_by_label("Your name").fill(name)
            player.press("Save")
            player.is_told(words)
        player.follow("Home")
        player.sees_heading("Solo")
        expect(player.page.get_by_text("Staff have reset")).to_be_hidden()


def test_a_game_follows_a_rename_a_reset_and_a_deletion(browser, server, live_player):
    me, rival = live_player(), live_player("Ann")
    room = started_game(me, rival, keeper="server", turn_seconds=300)
    with visiting(browser, room["invite_url"], token=me.token) as player:
        expect(player.button("Report or block Ann")).to_be_visible()
        rival.request("PATCH", "/me", json={"name": "Rude"})
        expect(player.button("Report or block Rude")).to_be_visible()
        expect(player.button(f"Report or block {reset_name(server, rival)}")).to_be_visible()
        server.manage("shell", "-c", _RESET.format(me.id))
        player.is_told("Staff have reset your name.")

        rival.request("DELETE", "/me")
        player.sees("Deleted player resigned.")
        offers = player.page.get_by_role("button", name=re.compile("Rematch|Report or block"))
        expect(offers).to_have_count(0)
        player.follow("Home")
        player.sees("Deleted player")
        expect(offers).to_have_count(0)


def test_a_deletion_takes_away_an_offer_and_an_open_menu(browser, server, live_player):
    me, rival = live_player(), live_player("Ann")
    room = rival.do(started_game(me, rival, keeper="server"), "resign")
    rival.do(room, "rematch")
    with visiting(browser, room["invite_url"], token=me.token) as player:
        player.sees("Ann wants a rematch.")
        player.press("Report or block Ann")
        expect(dialog := player.page.get_by_role("dialog")).to_be_visible()
        rival.request("DELETE", "/me")
        expect(dialog).to_be_hidden()
        expect(player.page.get_by_role("button", name=re.compile("Rematch|Accept"))).to_have_count(0)
