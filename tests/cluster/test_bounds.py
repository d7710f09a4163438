"""What one connection can make a process hold. No proxy stands in front of it here."""

import http.client
import json
import socket
import threading
import time
from contextlib import closing, contextmanager, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.cluster.cluster import fetch, timed
from tests.cluster.pressure import ManualSocket
from tests.support.clients import TIMEOUT, Player, Socket, http_client
from tests.support.server import Server

MB = 1024 * 1024
HUGE = 100 * MB
_PIECE = b" " * (64 * 1024)


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    """With rate limits off, so that only the bounds protect it."""
    running = Server(tmp_path_factory.mktemp("bounds")).start()
    yield running
    running.stop()
    assert "Traceback" not in running.log, running.log[-5000:]


@pytest.fixture
def player(lone):
    with http_client(lone.url) as client:
        yield Player(client)


@contextmanager
def memory_held_steady(server):
    process, done = psutil.Process(server.process.pid), threading.Event()
    sizes = [process.memory_info().rss]

    def watch():
        while not done.wait(0.005):
            sizes.append(process.memory_info().rss)

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
    assert max(*sizes, process.memory_info().rss) - sizes[0] < 15 * MB
    assert fetch(f"{server.url}/readyz").status_code == 200


@pytest.mark.parametrize("headers", [{"Content-Length": str(HUGE)}, {}], ids=["declared", "chunked"])
def test_a_huge_body_is_refused_unbuffered(lone, headers):
    refused_before = lone.log.count("POST /api/v1/players 413")
    with memory_held_steady(lone), closing(http.client.HTTPConnection(lone.host, lone.port)) as connection:
        connection.request("POST", "/api/v1/players", (_PIECE for _ in range(HUGE // len(_PIECE))), headers)
        reply = connection.getresponse()
        assert (reply.status, json.load(reply)["code"]) == (413, "too_large")
    assert lone.log.count("POST /api/v1/players 413") == refused_before + 1


@pytest.mark.parametrize("pieces", [1, 1600], ids=["whole", "fragmented"])
def test_a_huge_frame_is_refused_unbuffered(lone, player, pieces):
    with player.open_socket(player.post("/rooms")) as client, memory_held_steady(lone):
        with suppress(ConnectionClosed):
            client.connection.send(" " * (HUGE // pieces) for _ in range(pieces))
        assert client.dismissal() == ("too_large", 4413)


def test_a_socket_that_sends_faster_than_it_is_served_is_slowed(lone, player):
    padded = json.dumps({"type": "join", "id": 1}).ljust(16_000)
    with player.open_socket(player.post("/rooms")) as client, memory_held_steady(lone):
        for _ in range(2000):
            client.send(padded)
        client.send({"type": "join", "id": "last"})
        while json.loads(client.connection.recv(TIMEOUT)).get("id") != "last":
            pass


def test_a_socket_that_never_reads_is_dropped(lone, player):
    path = f"/ws/v1/rooms/{player.post('/rooms')['code']}"
    misspelt = {"type": "gues", "id": "x" * 16_000}  # Each gets an error that repeats its long id.
    with socket.create_connection((lone.host, lone.port), TIMEOUT) as wire, memory_held_steady(lone):
        client = ManualSocket(wire, path)
        client.send({"type": "hello", "token": player.token})
        with pytest.raises(ConnectionError):
            client.send(misspelt, times=HUGE // 16_000)


def test_a_slow_client_has_time_to_answer_a_close(lone):
    with socket.create_connection((lone.host, lone.port), TIMEOUT) as wire:
        client = ManualSocket(wire, "/ws/v1/me")
        client.send({"type": "hello"})
        time.sleep(1.5)
        error, close_code = client.read(bytes_per_second=MB)
        assert (json.loads(error)["code"], close_code) == ("unauthenticated", 4401)
        client.flush()  # Sends the answer to the close, which fails on a connection that has been reset.


def test_a_socket_that_never_answers_a_close_is_dropped(lone):
    with socket.create_connection((lone.host, lone.port), TIMEOUT) as wire:
        client = ManualSocket(wire, "/ws/v1/me")
        client.send({"type": "hello"})
        assert list(client.read(bytes_per_second=MB))[-1] == 4401
        with pytest.raises(ConnectionResetError):
            wire.recv(1)


def test_a_socket_that_never_says_hello_is_closed(lone):
    with Socket(lone.url, "/ws/v1/rooms/BBBBBB") as client:
        dismissal, seconds = timed(client.dismissal)
    assert dismissal == ("invalid_request", 4400)
    assert seconds > 9
