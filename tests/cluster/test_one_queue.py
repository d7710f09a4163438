"""On a busy server, a player who floods their own game buys no time, whatever tokens they send."""

import secrets
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.cluster.cluster import time_given_back, unless_stalled
from tests.cluster.pressure import request_bytes, send_together
from tests.support.clients import Player, Socket, http_client, started_game
from tests.support.rows import row
from tests.support.server import Server

JOINS = 80


class BusyServer(Server):
    @property
    def command(self):
        return [sys.executable, Path(__file__).with_name("busy_database.py"), *super().command[1:]]


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    running = BusyServer(tmp_path_factory.mktemp("busy")).start()
    yield running
    running.stop()
    assert "Traceback" not in running.log, running.log[-5000:]


def spellings(player):
    return ["\xa0" * (number // 10) + player.token + "\xa0" * (number % 10) for number in range(JOINS)]


def new_devices(player):
    """The server has seen none of these tokens in a request."""
    return [player.another_device().token for _ in range(19)]


def made_up(_):
    return [secrets.token_hex(32) for _ in range(JOINS)]


def join_by_rest(server, room, tokens):
    path = f"/rooms/{room['code']}/join"
    return set(
        send_together(server, [request_bytes(tokens[n % len(tokens)], "POST", path) for n in range(JOINS)])
    )


def join_by_socket(server, room, tokens):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(Socket(server.url, f"/ws/v1/rooms/{room['code']}")) for _ in range(JOINS)
        ]
        for number, socket in enumerate(sockets):
            socket.send({"type": "hello", "token": tokens[number % len(tokens)]})
        statuses = {socket.receive().get("status", 200) for socket in sockets}
        commanding = sockets[:20] if statuses == {200} else []
        for socket in commanding:
            socket.send({"type": "join", "id": 1})
        return statuses | {socket.until("ack", "error").get("status", 200) for socket in commanding}


def join_both_ways(server, room, tokens):
    with ThreadPoolExecutor(2) as threads:
        floods = [threads.submit(send, server, room, tokens) for send in (join_by_rest, join_by_socket)]
        return floods[0].result() | floods[1].result()


@pytest.mark.parametrize(("tokens_of", "status"), [(spellings, 200), (new_devices, 200), (made_up, 401)])
def test_a_flood_under_many_tokens_buys_no_time(busy, tokens_of, status):
    def trial():
        with http_client(busy.url) as http:
            host, guest = Player(http), Player(http)
            room = started_game(host, guest, mode="match")
            statuses = join_both_ways(busy, room, tokens_of(host))
            host.do(room, "lock", board=1, pegs=row("ROYG"))  # A command collects any time that is owed.
            return None if time_given_back(guest, room) else statuses

    assert unless_stalled(trial) == {status}
