import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest

from tests.cluster.cluster import fetch, frozen, metric, time_given_back, timed
from tests.cluster.racer import RECONNECT
from tests.support.clients import Socket, refusal, started_game
from tests.support.rows import row
from tests.support.server import refused_start
from tests.support.services import wait_until

# The server gives up after 4 s. The outage lasts until every reply is in, so none can have waited it out.
ANSWER_WITHIN = 12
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


@contextmanager
def read_only(cluster):
    """It comes back as a standby, as the old address may after a failover, and is promoted in the end."""
    cluster.postgres.stop()
    (cluster.postgres.folder / "data/standby.signal").touch()
    cluster.postgres.start()
    try:
        yield
    finally:
        cluster.sql("SELECT pg_promote()")


def full(cluster):
    """A trigger stands in for the disk. It spares the heartbeat, as a disk does whose pages have room."""
    return cluster.trigger("rooms_loggedevent", "RAISE disk_full")


@pytest.mark.parametrize(("fault", "reason"), [(read_only, "cannot be written"), (full, "disk is full")])
def test_a_database_that_answers_but_cannot_store(cluster, new_crowd, fault, reason):
    host, guest = cluster.players()
    room = started_game(host, guest)
    guess = {"board": 1, "number": 1, "pegs": row("ROYG")}
    crowd = new_crowd(cluster.urls, turn_seconds=TURN)
    with fault(cluster):
        back_at = time.monotonic() + TURN + 2
        for player in (host, guest):
            wait_until(lambda player=player: player.request("GET", "/me").is_success)
            assert refusal(player.attempt(room, "resign")) == (503, "unavailable")
            wait_until(lambda player=player: reason in player.http.get("/readyz").text, 8)
            assert refusal(player.http.get("/readyz")) == (503, "unavailable")
        assert cluster.servers[1].stop() == 0
        time.sleep(max(0, back_at - time.monotonic()))
    crowd.play_on()
    crowd.finish()
    assert host.do(room, "guess", **guess)["faults"] == []
    assert time_given_back(host, room)
    wait_until(lambda: host.http.get("/readyz").is_success)


def test_a_start_on_an_empty_read_only_database_fails_in_one_line(cluster, tmp_path):
    url = cluster.postgres.new_database()
    cluster.sql(f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on")
    assert "read-only" in refused_start(tmp_path, DATABASE_URL=url, REDIS_URL=cluster.redis.url)


def test_sigterm_stops_a_process_whose_database_hangs(cluster):
    host, guest = cluster.players()
    room = started_game(host, guest)
    with host.open_socket(room) as socket, hung(cluster.postgres):
        assert socket.command("resign")["code"] == "unavailable"
        socket.send({"type": "resign", "id": "last"})
        assert cluster.servers[0].stop() == 0
        assert socket.dismissal() == ("unavailable", RECONNECT)


def test_a_hello_that_outlasts_its_socket_leaves_nobody_online(cluster):
    host, guest = cluster.players()
    room = host.post("/rooms")
    sockets = partial(cluster.sql, "SELECT id FROM rooms_opensocket WHERE player_id = %s", host.id)
    # A sequence shows that the row was written, even once it has gone again.
    cluster.sql("CREATE SEQUENCE arrivals")
    slowly = "PERFORM pg_sleep(6); PERFORM nextval('arrivals')"
    with cluster.trigger("rooms_opensocket", slowly, when=f"NEW.player_id = '{host.id}'"):
        with Socket(cluster.urls[0], f"/ws/v1/rooms/{room['code']}") as socket:
            socket.send({"type": "hello", "token": host.token})
            assert socket.dismissal() == ("unavailable", RECONNECT)
        wait_until(lambda: cluster.sql("SELECT 1 FROM arrivals WHERE is_called"))
    # Dropping the trigger has waited for that insert to commit.
    wait_until(lambda: not sockets())
    assert not guest.see(room)["players"]["host"]["online"]
