from uuid import uuid4

import pytest

from core.outages.models import Process
from rooms.actions import rematches
from rooms.models import OpenSocket, RematchOffer
from tests.support.clients import started_game

pytestmark = pytest.mark.usefixtures("time")


def offered(host, guest, **settings):
    return host.do(host.do(started_game(host, guest, **settings), "resign"), "rematch")


def offers_after(seconds, time, reader, room):
    time.advance(seconds)
    rematches.end_lapsed()
    return reader.see(room)["rematch"]["offered"]


def test_an_offer_lapses_when_its_maker_has_been_away_for_a_minute(host, guest, time):
    room = offered(host, guest)
    assert offers_after(59.999, time, guest, room) == ["host"]
    assert offers_after(0.001, time, guest, room) == []
    assert guest.do(room, "rematch")["rematch"] == {"offered": ["guest"], "code": None}


@pytest.mark.parametrize("asks", ["see", "transcript", "again"])
def test_a_maker_who_polls_is_there(host, guest, time, asks):
    room = offered(host, guest)
    time.advance(50)
    host.do(room, "rematch") if asks == "again" else getattr(host, asks)(room)
    assert offers_after(59, time, guest, room) == ["host"]
    assert offers_after(1, time, guest, room) == []


def test_the_minute_runs_from_the_makers_socket_closing(host, guest, time):
    room = offered(host, guest)
    process = Process.objects.create(id=uuid4(), expires_at=time.now + 10**7)
    socket = OpenSocket.objects.create(id=uuid4(), process=process, room_id=room["id"], player_id=host.id)
    assert offers_after(600, time, guest, room) == ["host"]
    socket.delete()
    assert offers_after(59, time, guest, room) == ["host"]
    assert offers_after(1, time, guest, room) == []


def test_with_long_turns_an_offer_stands(host, guest, time):
    room = offered(host, guest, turn_seconds=301)
    assert offers_after(10**6, time, guest, room) == ["host"]
    assert guest.do(room, "rematch")["rematch"]["code"]
    assert not RematchOffer.objects.exists()


@pytest.mark.parametrize("how", ["block", "deletion"])
@pytest.mark.parametrize("by_maker", [True, False])
def test_any_offer_ends_on_a(host, guest, how, by_maker):
    room = offered(host, guest, turn_seconds=86_400)
    actor, other = (host, guest) if by_maker else (guest, host)
    if how == "block":
        actor.request("POST", "/me/blocks", json={"player": other.id})
    else:
        actor.request("DELETE", "/me")
    assert other.see(room)["rematch"] == {"offered": [], "code": None}
