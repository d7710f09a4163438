"""A room's sockets follow a seated player's name."""

import asyncio
import json
from random import Random
from types import SimpleNamespace

import pytest

from core.bus import bus
from core.outages.models import Process
from mastermind.room import commands, machine
from mastermind.room.draft import World
from mastermind.room.state import Occupant, Seating
from players.models import Player
from rooms.actions import presence
from rooms.live.snapshots import Snapshots
from rooms.live.watcher import Watcher
from rooms.projection import Roster, Viewer, show_event, show_room
from rooms.updates import make_update
from tests.support.clients import ok, started_game


def rename(player, name):
    ok(player.request("PATCH", "/me", json={"name": name}))


def seats(players):
    return [seat and (seat["name"], seat["deleted"]) for seat in (players["host"], players["guest"])]


def types(socket):
    return [frame["type"] for frame in socket.frames]


@pytest.mark.parametrize("is_finished", [False, True])
def test_every_socket_hears_of_a_new_name_and_of_a_deletion(live_player, is_finished):
    host, guest = live_player("Host"), live_player("Guest")
    room = started_game(host, guest)
    if is_finished:
        host.do(room, "resign")
    with host.open_socket(room, snapshots=True) as opponent, live_player().open_socket(room) as spectator:
        for change, shown in (
            (lambda: rename(guest, "Renamed"), [("Host", False), ("Renamed", False)]),
            (lambda: guest.request("DELETE", "/me"), [("Host", False), ("Deleted player", True)]),
        ):
            change()
            frame = spectator.until("players")
            assert (set(frame), seats(frame["players"])) == ({"type", "players"}, shown)
            assert opponent.until("players") == frame
            assert seats(opponent.until("room")["room"]["players"]) == shown
        assert "room" not in types(spectator)
    seatings = [event for event in host.transcript(room)["events"] if event["type"] == "players.changed"]
    assert seatings[-1]["players"] == frame["players"]
    assert seats(host.see(room)["players"]) == seats(host.get("/rooms")["results"][0]["players"]) == shown


def test_the_rooms_that_have_a_socket_are_told_at_once(
    host, guest, monkeypatch, django_capture_on_commit_callbacks
):
    watched, _ = started_game(host, guest), started_game(guest, host)
    Process.objects.create(id=bus.process_id, expires_at=2**62)
    presence.arrive(presence.RoomSocket(watched["code"]), host.id)
    for change in (lambda: rename(guest, "Renamed"), lambda: guest.request("DELETE", "/me")):
        notices = []
        monkeypatch.setattr(bus, "publish", lambda *told, notices=notices: notices.append(told))
        with django_capture_on_commit_callbacks(execute=True):
            change()
        assert ({"kind": "presence", "codes": [watched["code"]]}, [bus.process_id]) in notices


def test_a_stored_name_that_reads_as_deleted_is_not_taken_for_one(host, guest):
    Player.objects.filter(id=guest.id).update(name="Deleted player")
    assert seats(started_game(host, guest)["players"]) == [("Host", False), ("Deleted player", False)]


def test_a_seat_that_changes_hands_brings_no_players_frame(live_player):
    host, guest = live_player("Host"), live_player("Guest")
    room = host.post("/rooms")
    with host.open_socket(room) as socket:
        guest.do(room, "join")
        with guest.open_socket(room):
            socket.until("presence", seat="guest", online=True)
        guest.do(room, "leave")
        rename(guest, "Gone")
        host.do(room, "bot", level="easy")
        socket.until("presence", seat="guest", online=True)
        rename(host, "Renamed")
        assert seats(socket.until("players")["players"]) == [("Renamed", False), ("Easy bot", False)]
        assert types(socket).count("players") == 1


def test_a_snapshot_that_was_read_before_a_rename_and_sent_after_it_is_corrected():
    world, viewer, sent = World(0, Random(1)), Viewer("a", ""), []
    seating = Seating(Occupant("a"), Occupant("b"))
    lobby = machine.open_room("0" * 32, commands.Configure().with_defaults(), seating, world).state
    started = machine.apply(lobby, "a", commands.Start(), world)
    old, new = (Roster({"a": "Host", "b": name}, frozenset()) for name in ("Old", "New"))

    async def send_text(text):
        sent.append(json.loads(text))

    async def play():
        socket = SimpleNamespace(send_text=send_text, pinger=SimpleNamespace(set_pace=lambda _: None))
        watcher = Watcher(socket, viewer, show_room("BCDFGH", lobby, new, viewer, 0), lobby.seq, True)
        update = make_update("BCDFGH", started.state, [show_event(each, {}) for each in started.events])
        assert await watcher.show(update, Snapshots("BCDFGH", started.state, old))
        assert not watcher.has_names(["Host", "New"])
        await watcher.show_players(Snapshots("BCDFGH", started.state, new))
        assert watcher.has_names(["Host", "New"])

    asyncio.run(play())
    rooms = [frame["room"] for frame in sent if frame["type"] == "room"]
    assert [room["players"]["guest"]["name"] for room in rooms] == ["Old", "New"]
