"""A request that races its player's ban or deletion leaves them in no lobby, and no rematch on offer."""

from uuid import UUID

import pytest
from django.db import transaction

from core.digests import token_hash
from players import store
from players.actions.deletion import delete_player
from players.actions.players import ban
from tests.support.clients import started_game

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture(params=[ban, delete_player])
def shut_out(request):
    return lambda player: request.param(UUID(player.id))


@pytest.fixture(params=["the request ends last", "the request ends first"])
def race(request, shut_out, monkeypatch):
    """Runs a request of the player's whose token was checked just before they were shut out."""

    def run(player, send):
        checked = store.find_by_token(token_hash(player.token))
        with monkeypatch.context() as patch:
            patch.setattr(store, "find_by_token", lambda _: checked)
            if request.param == "the request ends last":
                shut_out(player)
                return send()
            with transaction.atomic():
                shut_out(player)
                # Another connection would see nothing of this until it commits.
                patch.setattr("rooms.actions.players.banned_and_deleted", lambda _: (False, False))
                return send()

    return run


def test_a_new_lobby_is_closed(host, guest, race):
    room = race(host, lambda: host.post("/rooms"))
    assert guest.see(room)["status"] == "closed"


def test_a_seat_is_freed(host, guest, race):
    room = host.post("/rooms")
    race(guest, lambda: guest.do(room, "join"))
    assert host.see(room)["players"]["guest"] is None


def test_a_rematch_is_off(host, guest, race):
    room = guest.do(started_game(host, guest), "resign")
    race(guest, lambda: guest.do(room, "rematch"))
    assert host.see(room)["rematch"]["offered"] == []
