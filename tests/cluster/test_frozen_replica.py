"""Behind either proxy, a frozen replica gets no more requests and times nobody out."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from tests.cluster.cluster import require
from tests.cluster.drill import GAMES, Drill
from tests.cluster.front_trials import require_clocks_to_run
from tests.cluster.fronts import behind_nginx, compose, replica_frozen, side_by_side
from tests.support.clients import Socket

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Replicas need addresses of their own.")
CASES = {"Caddy": (compose,), "nginx": (partial(behind_nginx, processes=2),)}


def greeted(site, player, path):
    socket = Socket(site.url, path, ssl=site.trust, ping_interval=None)
    socket.send({"type": "hello", "token": player.token})
    socket.until("welcome")
    return socket


def closed_at(socket):
    """Only listens, as a client that never gives up on a silent socket. None if it lasts a minute."""
    until = time.time() + 60
    with suppress(TimeoutError):
        try:
            while time.time() < until:
                socket.connection.recv(until - time.time())
        except ConnectionClosed:
            return time.time()
    return None


def freeze_a_replica(deployment):
    with deployment() as site, Drill(site) as drill, ExitStack() as sockets, ThreadPoolExecutor(16) as pool:

        def watch(room, player):
            return sockets.enter_context(greeted(site, player, f"/ws/v1/rooms/{room['code']}"))

        def reconnect_once_closed(socket, room, player):
            if at := closed_at(socket):
                watch(room, player)
            return at

        # One player of each game, since the proxy takes the replicas in turn.
        watching = [(watch(room, pair[0]), room, pair[0]) for room, pair in drill.games]
        with replica_frozen(site):
            closures = [pool.submit(reconnect_once_closed, *each) for each in watching]
            idle = pool.submit(closed_at, sockets.enter_context(greeted(site, watching[0][2], "/ws/v1/me")))
            drill.hold()
            assert [room["verdict"] for room in drill.finish()] == [None] * GAMES
            assert "given up" not in drill.requests
            assert drill.requests[200] >= 2 * GAMES * 6

            # The proxy closes the frozen replica's sockets and no others, and the wait is given back.
            games = zip((closure.result() for closure in closures), drill.seconds_given_back(), strict=True)
            stranded = [(at - drill.began, given_back) for at, given_back in games if at]
            assert 0 < len(stranded) < GAMES
            assert all(waited <= given_back for waited, given_back in stranded), stranded
            assert idle.result() is None
            require_clocks_to_run(site)
        assert "Traceback" not in site.logs()


@pytest.fixture(scope="module")
def trials():
    for program in ("caddy", "nginx", "openssl"):
        require(program)
    with side_by_side(freeze_a_replica, CASES) as started:
        yield started


@pytest.mark.parametrize("case", CASES)
def test_rated_games_play_on_past_a_frozen_replica_behind(trials, case):
    trials[case].result()
