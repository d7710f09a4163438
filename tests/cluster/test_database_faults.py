import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import psycopg
import pytest

from tests.cluster.cluster import fetch, frozen, metric, timed
from tests.cluster.racer import RECONNECT
from tests.support.clients import Socket, refusal, started_game
from tests.support.rows import row
from tests.support.services import wait_until

ANSWER_WITHIN = 5
TURN = 5


@contextmanager
def stopped(postgres):
    postgres.stop("immediate")
    yield
    postgres.start()


def hung(postgres):
    return frozen(postgres.pid)


@pytest.mark.parametrize("outage", [stopped, hung])
def test_a_database_outage_longer_than_a_turn(cluster, new_crowd, outage):
    host, guest = cluster.players()
    room = started_game(host, guest)
    guess = {"board": 1, "number": 1, "pegs": row("ROYG")}
    requests = [
        partial(host.attempt, room, "guess", **guess),
        partial(guest.request, "GET", "/me"),
        partial(guest.http.get, "/readyz"),
        *[partial(host.request, "GET", f"/rooms/{room['code']}/boards/1/review")] * 8,
    ]
    crowd = new_crowd(cluster.urls, turn_seconds=TURN)
    with host.open_socket(room) as socket, ThreadPoolExecutor(len(requests)) as threads:
        with outage(cluster.postgres):
            back_at = time.monotonic() + TURN + 2
            replies = threads.map(timed, requests)
            error, seconds = timed(lambda: socket.command("guess", **guess))
            assert (error["code"], error["retry_after"]) == ("unavailable", 1)
            assert seconds < ANSWER_WITHIN
            for reply, seconds in replies:
                assert (*refusal(reply), reply.headers["Retry-After"]) == (503, "unavailable", "1")
                assert seconds < ANSWER_WITHIN, reply.url
            assert fetch(f"{cluster.urls[0]}/healthz").status_code == 200
            assert metric(cluster.servers[0], "mastermind_sockets") > 0
            time.sleep(max(0, back_at - time.monotonic()))
        crowd.play_on()
        assert socket.command("guess", **guess)["type"] == "ack"
    crowd.finish()
    assert crowd.count("play.resumed")
    assert set(crowd.closures) <= {RECONNECT}
    assert host.see(room)["boards"][0]["guesses"][0]["number"] == 1
    assert [fetch(f"{url}/readyz").json()["status"] for url in cluster.urls] == ["ok", "ok"]


def test_a_hello_that_outlasts_its_socket_leaves_nobody_online(cluster):
    host, guest = cluster.players()
    room = host.post("/rooms")
    with psycopg.connect(cluster.database_url) as blocker:
        blocker.execute("SELECT 1 FROM games_player WHERE id = %s FOR UPDATE", [host.id])
        with Socket(cluster.urls[0], f"/ws/v1/rooms/{room['code']}") as socket:
            socket.send({"type": "hello", "token": host.token})
            assert socket.dismissal() == ("unavailable", RECONNECT)
        time.sleep(0.5)  # For the departure to be stored, ahead of the arrival.
    with guest.open_socket(room):
        time.sleep(0.5)
        wait_until(lambda: not guest.see(room)["players"]["host"]["online"], 10)
