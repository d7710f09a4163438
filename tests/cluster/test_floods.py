"""One player's flood or slow reading costs nobody else anything, and gains that player nothing."""

import json
import socket
import time
from contextlib import ExitStack, closing
from functools import partial

import psutil

from tests.cluster.cluster import faults_at_the_end, milliseconds, time_given_back, unless_stalled
from tests.cluster.pressure import burst, flood, hellos, long_lobby, narrow_link, read_history, request_bytes
from tests.support.clients import Player, refusal, started_game
from tests.support.rows import row
from tests.support.services import wait_until

MB = 1024 * 1024
TOO_MANY = 4429


def require_whole_history(server, player, room):
    with closing(read_history(server, player, room, MB)) as frames:
        assert json.loads(next(frames))["type"] == "welcome"
        events = (frame for frame in map(json.loads, frames) if "at" in frame)
        numbers = [event["seq"] for _, event in zip(range(room["seq"]), events, strict=False)]
    assert numbers == list(range(1, room["seq"] + 1))


def test_a_lobbys_log_is_bounded(cluster):
    host, _ = cluster.players()
    room = host.post("/rooms")
    change = partial(host.request, "PATCH", f"/rooms/{room['code']}")
    replies = [change(json={"turn_seconds": 5 + number}) for number in range(201)]
    assert refusal(replies[-1]) == (409, "wrong_status")
    assert host.see(room)["seq"] == room["seq"] + 200


def test_a_long_history_is_sent_at_the_readers_pace(cluster):
    host, guest = cluster.players()
    require_whole_history(cluster.servers[0], guest, long_lobby(cluster, host))


def test_pending_hellos_for_a_long_history_hold_up_no_event(cluster, new_crowd):
    server, http = cluster.servers[0], cluster.http(0)
    crowd = new_crowd(cluster.urls, tables=4, turn_seconds=5)

    def trial():
        host, guest, friend, reader = (Player(http) for _ in range(4))
        room = guest.do(long_lobby(cluster, host, mode="match", turn_seconds=5), "join")
        # One player's reads pay for nine such hellos in a minute.
        senders = [partial(hellos, server, p, room, 20_000) for p in [host] * 11 + [friend] * 9]
        with guest.open_socket(room) as socket, flood(*senders) as seen:
            wait_until(lambda: seen["welcome"] >= 18 and seen[TOO_MANY])
            host.do(room, "start")
            host.do(room, "lock", board=1, pegs=row("PPPP"))
            socket.until("board.locked")
            for number in range(1, 9):
                time.sleep(0.5)
                assert socket.command("guess", board=1, number=number, pegs=row("ROYG"))["type"] == "ack"
                assert socket.events[-1]["type"] == "play.resumed" or socket.events[-1]["number"] == number
            host.do(room, "resign")
            verdict = socket.until("game.finished")["verdict"]
            require_whole_history(server, reader, room)
        return None if any(event["type"] == "play.resumed" for event in socket.events) else verdict

    assert [(f["seat"], f["kind"]) for f in unless_stalled(trial)["faults"]] == [("host", "resigned")]
    crowd.finish()


def test_a_flood_of_long_reads_is_metered_and_costs_no_step(cluster, new_crowd):
    host, _ = cluster.players()
    request = request_bytes(host.token, "GET", f"/rooms/{long_lobby(cluster, host)['code']}/events?after=0")
    crowd = new_crowd(cluster.urls, turn_seconds=5)
    with flood(partial(burst, cluster.servers[0], request, 100)) as seen:
        wait_until(lambda: seen[429] > 200, 60)
        crowd.play_on(2)
    crowd.finish()
    assert 0 < seen[200] <= 8  # Four fit in a minute's reads, and the flood may span two minutes.
    assert crowd.setbacks == crowd.closures == []


def test_clients_that_never_read_a_long_reply_are_bounded_and_dropped(cluster):
    server, http = cluster.servers[0], cluster.http(0)
    process, host = psutil.Process(server.process.pid), Player(http)
    room = long_lobby(cluster, host)
    host.transcript(room)  # What it takes to make one such reply is not counted.
    sizes = [process.memory_info().rss]
    with ExitStack() as stack:
        ports = set()
        for player in (Player(http) for _ in range(20)):
            for _ in range(3):
                wire = stack.enter_context(narrow_link(server))
                wire.sendall(request_bytes(player.token, "GET", f"/rooms/{room['code']}/events?after=0"))
                assert wire.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"
                ports.add(wire.getsockname()[1])
                sizes.append(process.memory_info().rss)
        assert max(sizes) - sizes[0] < 60 * MB  # The replies come to over 100.
        wait_until(
            lambda: not any(c.raddr and c.raddr.port in ports for c in process.net_connections()), 60, 0.5
        )
    assert len(Player(http).transcript(room)["events"]) == room["seq"]


def test_a_flood_in_ones_own_room_buys_no_time(cluster):
    server = cluster.servers[0]

    def trial():
        host, guest = cluster.players()
        room = started_game(host, guest, mode="match", turn_seconds=5)
        path = f"/rooms/{room['code']}"
        with flood(
            partial(burst, server, request_bytes(host.token, "POST", f"{path}/join"), 250),
            partial(burst, server, request_bytes(host.token, "GET", path), 250),
            *[partial(hellos, server, host, room, MB)] * 25,
        ) as seen:
            faults = faults_at_the_end(guest, room)
            wait_until(lambda: seen[429] and seen[TOO_MANY])
        return faults

    assert unless_stalled(trial) == [("host", "timeout")]


def test_a_late_step_buys_no_time(cluster):
    def trial():
        host, guest = cluster.players()
        room = started_game(host, guest, mode="match", turn_seconds=5)
        time.sleep(max(0, milliseconds(room["owed"][0]["deadline"]) / 1000 + 0.005 - time.time()))
        late = host.attempt(room, "lock", board=1, pegs=row("ROYG"))
        return None if time_given_back(guest, room) else (late.is_success, faults_at_the_end(guest, room))

    assert unless_stalled(trial) == (False, [("host", "timeout")])
