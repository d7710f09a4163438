"""The code reaches the server in the awkward cases too."""

import pytest

from tests.browser.web_phone import PHONES_CODE


def test_a_race_that_starts_on_a_hidden_page_is_locked_and_handed_over(lobby):
    with lobby() as game:
        game.phone.hide()
        game.open_play()
        game.phone.has_posted_its_code()
        assert game.rival_misses()


@pytest.mark.parametrize("way", ["hide", "freeze", "close", "leave"])
def test_a_lock_that_is_stuck_on_the_socket_is_handed_over_too(lobby, way):
    with lobby(mode="match") as game:
        game.start()
        game.phone.place(PHONES_CODE)
        game.phone.relay.stall_sockets()
        game.phone.press("Lock it in")
        getattr(game.phone, way)()
        game.phones_code = PHONES_CODE
        assert game.rival_misses()


def test_a_page_that_closes_with_a_dead_socket_still_hands_over(lobby):
    with lobby() as game:
        game.open_play()
        game.phone.relay.stall_sockets()
        game.phone.close()
        game.rival_misses()
        game.rival_is_answered()


@pytest.mark.parametrize("mode", ["race", "match"])
def test_with_long_turns_the_code_is_handed_over_on_locking(lobby, mode):
    with lobby(mode=mode, turn_seconds=86_400) as game:
        game.open_play()
        game.phone.has_posted_its_code()
        assert game.rival_misses()
