"""A phone that is hidden, frozen, closed, left or cut off loses nothing, at any stage of a game."""

import pytest

from tests.browser.web_phone import PHONES_CODE
from tests.support.games import CODE
from tests.support.rows import other_than

MODES = pytest.mark.parametrize("mode", ["race", "match"])
EVERY_WAY = ["hide", "freeze", "close", "disconnect"]
WAYS = pytest.mark.parametrize("way", EVERY_WAY)
RIVAL_RESIGNED = ("guest", [("host", "resigned")])


def wins_by_resignation(game, come_back=None):
    """The verdict must not need the phone, unless it is cut off."""
    game.rival_resigns()
    game.rival_reveals()
    if come_back == game.phone.relay.mend:
        come_back()
    assert game.verdict() == RIVAL_RESIGNED
    if come_back:
        come_back()
    game.phone.sees_heading("You win!")
    game.phone.sees("Rival resigned.")


@MODES
@WAYS
def test_in_the_lobby(lobby, mode, way):
    with lobby(mode=mode) as game:
        come_back = getattr(game.phone, way)()
        game.start()
        if game.is_race:
            game.rival_does("lock")
        come_back()
        game.phone_locks()
        game.rival_misses()
        game.rival_is_answered()
        wins_by_resignation(game)


@WAYS
def test_while_the_rival_locks_in_a_race(lobby, way):
    with lobby() as game:
        game.start()
        game.phone_locks()
        come_back = getattr(game.phone, way)()
        game.rival_does("lock")
        game.rival_misses()
        wins_by_resignation(game, come_back)
        assert way == "disconnect" or game.rivals_board()["secret"] == game.phones_code


def test_while_making_a_code_in_the_board_game(lobby):
    with lobby(mode="match") as game:
        game.start()
        for color, way in zip(PHONES_CODE, EVERY_WAY, strict=True):
            game.phone.press(color)
            come_back = getattr(game.phone, way)()
            come_back()
        game.phone.press("Lock it in")
        game.phones_code = PHONES_CODE
        assert not game.rival_misses(), "A player who came back keeps their next code to themselves."
        game.rival_is_answered()
        wins_by_resignation(game)
        assert tuple(game.rivals_board()["secret"]) == PHONES_CODE


@WAYS
def test_in_the_countdown(lobby, way):
    with lobby(countdown_seconds=2) as game:
        game.open_play()
        come_back = getattr(game.phone, way)()
        game.until(lambda room: room["server_time"] >= room["boards"][0]["opens_at"])
        game.rival_misses()
        if way != "disconnect":
            game.rival_is_answered()
        wins_by_resignation(game, come_back)


@MODES
@pytest.mark.parametrize("way", [*EVERY_WAY, "leave"])
def test_in_play(lobby, mode, way):
    with lobby(mode=mode) as game:
        game.open_play()
        assert not game.rival_misses()
        game.rival_is_answered()
        come_back = getattr(game.phone, way)()
        if way == "hide":
            game.phone.has_posted_its_code()
            assert game.rival_misses()
        elif way != "disconnect":
            game.until(lambda room: not room["players"]["guest"]["online"])
            game.rival_misses()
            game.rival_is_answered()
        wins_by_resignation(game, come_back)


@MODES
@WAYS
def test_with_its_own_board_done(lobby, mode, way):
    with lobby(mode=mode, first_breaker="guest") as game:
        game.start()
        game.rival_does("lock")
        game.phone_guesses(other_than(CODE))
        game.phone_guesses(CODE)
        if not game.is_race:
            game.rival_does("reveal")
        game.phone_locks()
        game.phone.sees("You can put your device down." if game.is_race else "Rival is breaking")
        come_back = getattr(game.phone, way)()
        game.rival_misses()
        if game.is_race or way != "disconnect":
            game.rival_is_answered()
        wins_by_resignation(game, come_back)


@MODES
def test_while_the_rivals_reveal_is_awaited(lobby, mode):
    with lobby(mode=mode, first_breaker="guest") as game:
        game.start()
        game.rival_does("lock")
        game.phone_guesses(other_than(CODE))
        game.rival_resigns()
        for way in EVERY_WAY:
            game.phone.sees("The winner is settled.")
            come_back = getattr(game.phone, way)()
            come_back()
        wins_by_resignation(game)
        game.phone.sees_heading("This game was fair")
