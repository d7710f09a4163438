from collections import Counter

import pytest

from config import environment
from core import rate_limits
from tests.support.clients import refusal

LIMITED = (429, "rate_limited")


@pytest.fixture(autouse=True)
def _default_limits(settings, monkeypatch):
    monkeypatch.setattr(rate_limits, "_made", {})
    settings.RATE_LIMITS, settings.REDIS_URL = environment.rates(), None


def guess_codes(player, times):
    return Counter(player.request("GET", "/rooms/BBBBBB").status_code for _ in range(times))


def test_a_player_who_guesses_codes_is_stopped_before_their_address(host, guest, new_player):
    room, own = host.post("/rooms"), guest.post("/rooms")
    assert guess_codes(guest, 210) == {404: 20, 429: 190}
    assert refusal(guest.attempt(room, "join")) == LIMITED
    assert refusal(guest.another_device().attempt(room, "join")) == LIMITED
    assert guest.see(own)["you"] == "host"
    assert new_player().do(room, "join")["you"] == "guest"


def test_many_players_at_one_address_cannot_guess_without_end(host, new_player):
    room = host.post("/rooms")
    assert sum((guess_codes(new_player(), 20) for _ in range(11)), Counter()) == {404: 200, 429: 20}
    assert refusal(new_player().attempt(room, "join")) == LIMITED


def test_wrong_link_codes_shut_nobody_out_of_rooms(http, host, guest):
    replies = (http.post("/api/v1/devices", json={"link_code": "BCDFGHJKLM"}) for _ in range(201))
    assert Counter(reply.status_code for reply in replies) == {401: 200, 429: 1}
    assert guest.do(host.post("/rooms"), "join")["you"] == "guest"
