"""What a player sees of an opponent who is away, and of their own phone's waking."""

import re

from playwright.sync_api import expect

from tests.browser.web_visitor import visiting
from tests.support.games import CODE
from tests.support.rows import other_than

AWAY = "Rival is away. Unless they come back, the game ends in"

# A wake lock that, like WebKit's, is refused until the test allows it.
FUSSY_WAKE_LOCK = """
    window.locks = { allowed: false, refused: 0, held: 0 };
    navigator.wakeLock.request = async () => {
        if (!locks.allowed) throw (locks.refused++, new DOMException("", "NotAllowedError"));
        locks.held++;
        return Object.assign(new EventTarget(), { release: () => locks.held-- });
    };
"""


def timer(phone):
    return phone.page.get_by_role("timer")


def test_an_opponent_who_looks_online_but_does_not_answer_is_away(lobby):
    with lobby() as game, game.rival.open_socket(game.created):
        game.open_play()
        game.phone.guess(other_than(CODE))
        game.phone.sees(AWAY)
        expect(timer(game.phone)).to_have_text(re.compile(r"^4:\d\d$"))

        game.rival_does("answer")
        expect(game.phone.page.get_by_text(AWAY)).to_be_hidden()


def test_the_wait_for_an_opponent_is_timed_whether_or_not_they_are_away(lobby):
    with lobby(mode="match") as game:
        with game.rival.open_socket(game.created):
            game.open_play()
            expect(timer(game.phone)).to_have_text(re.compile(r"^\d:\d\d left$"))
        game.phone.sees(AWAY)
        expect(timer(game.phone)).to_have_text(re.compile(r"^\d:\d\d$"))


def test_the_result_shows_while_the_losers_reveal_is_awaited(lobby):
    with lobby() as game:
        game.open_play()
        game.phone_guesses(other_than(CODE))
        game.phone.press("Resign")
        dialog = game.phone.page.get_by_role("dialog")
        expect(dialog).to_contain_text("Rival will win, as long as their device shows its code in time")
        game.phone.press("Cancel")

        game.rival_resigns()
        game.phone.sees_heading("You win!")
        game.phone.sees("Rival resigned.")
        game.phone.sees("Rival is away, and the review waits for their code")
        expect(timer(game.phone)).to_be_visible()
        expect(game.phone.button("Rematch")).to_be_hidden()
        assert game.room["status"] == "revealing"

        game.rival_reveals()
        expect(game.phone.button("Rematch")).to_be_visible()
        expect(timer(game.phone)).to_be_hidden()


def test_a_phone_that_wakes_with_a_dead_socket_reconnects_at_once(lobby):
    with lobby() as game:
        wake = game.phone.hide()
        game.phone.relay.stall_sockets()
        game.rival.request("PATCH", f"/rooms/{game.created['code']}", json={"guess_limit": 8})
        # With the page's timers stopped, only the waking itself can start a connection.
        game.phone.page.evaluate("""() => {
            for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
        }""")
        wake()
        game.phone.sees("8 guesses")


def test_a_refused_wake_lock_is_asked_for_again_on_a_tap(browser, server, live_player):
    rival = live_player("Rival")
    room = rival.post("/rooms", keeper="device")
    with visiting(browser, room["invite_url"]) as guest:
        guest.page.evaluate(f"() => {{ {FUSSY_WAKE_LOCK} }}")
        guest.join("Guest")
        guest.page.wait_for_function("() => locks.refused > 0")
        guest.page.evaluate("() => { locks.allowed = true }")
        guest.page.get_by_role("heading", name="Race lobby").click()
        guest.page.wait_for_function("() => locks.held === 1")
        guest.follow("Home")
        guest.page.wait_for_function("() => locks.held === 0")
