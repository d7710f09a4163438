"""Several processes serve as one, and each of them can be stopped or killed."""

import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg

from tests.cluster.cluster import fetch, start_together
from tests.cluster.racer import RECONNECT
from tests.support.clients import Player, http_client, started_game
from tests.support.rows import fitting_guess, row
from tests.support.server import Server, mastermind
from tests.support.services import wait_until


def test_a_race_between_two_processes(cluster):
    host, guest = cluster.players()
    room = started_game(host, guest)
    with host.open_socket(room, after=0) as first, guest.open_socket(room, after=0) as second:
        while owed := (room := host.see(room))["owed"]:
            step = min(owed, key=lambda step: step["number"])
            mover, other = (first, second) if step["seat"] == "host" else (second, first)
            pegs = fitting_guess("distinct", room["boards"][step["board"] - 1]["guesses"])
            place = {"board": step["board"], "number": step["number"]}
            assert mover.command("guess", pegs=pegs, **place)["type"] == "ack"
            other.until("guess.answered", **place)
        for socket in (first, second):
            while socket.events[-1]["type"] != "game.finished":
                socket.receive()
    transcript = guest.transcript(room)
    assert first.events == second.events == transcript["events"]
    assert mastermind("verify", "-", stdin=json.dumps(transcript)).returncode == 0


def test_processes_that_start_together_on_an_empty_database(cluster, tmp_path):
    storage = {"DATABASE_URL": cluster.postgres.new_database(), "REDIS_URL": cluster.redis.url}
    servers = [Server(tmp_path, **storage) for _ in range(3)]
    try:
        start_together(servers)
        assert [fetch(f"{server.url}/readyz").json()["status"] for server in servers] == ["ok"] * 3
        with psycopg.connect(storage["DATABASE_URL"]) as database:
            applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
        assert len(applied) == len(set(applied))
        assert not any("Traceback" in server.log for server in servers)
    finally:
        for server in servers:
            server.kill()


def test_a_killed_process_leaves_its_games_deadlines_and_sockets_to_the_other(cluster, new_crowd):
    crowd = new_crowd(cluster.urls)
    host, guest = cluster.players()
    room = started_game(host, guest, turn_seconds=5)
    with host.open_socket(room), guest.open_socket(room) as watching:
        assert watching.room["players"]["host"]["online"]
        cluster.servers[0].kill()
        crowd.play_on(2)
        crowd.finish()
        # Nobody sends anything, so only the other process's timer can end this game.
        watching.until("presence", seat="host", online=False)
        if watching.events[-1]["type"] != "game.finished":
            watching.until("game.finished")
    assert crowd.closures
    assert [fault["kind"] for fault in watching.events[-1]["verdict"]["faults"]] == ["timeout"] * 2
    assert not guest.see(room)["players"]["host"]["online"]


def test_nobody_is_timed_out_while_every_process_is_dead(cluster, new_crowd):
    crowd = new_crowd(cluster.urls, turn_seconds=5)
    for server in cluster.servers:
        server.kill()
    time.sleep(5)
    cluster.mend()
    crowd.play_on()
    crowd.finish()
    assert crowd.count("play.resumed")


def test_sigterm_finishes_what_is_in_flight_and_tells_sockets_to_reconnect(cluster, new_crowd):
    crowd = new_crowd(cluster.urls)
    server = cluster.servers[0]
    host, guest = cluster.players()
    room = started_game(host, guest)
    guess = {"number": 1, "pegs": row("ROYG")}
    with (
        guest.open_socket(room, server.url) as socket,
        ThreadPoolExecutor(1) as thread,
        psycopg.connect(cluster.database_url) as blocker,
    ):
        blocker.execute("SELECT 1 FROM rooms_room WHERE code = %s FOR UPDATE", [room["code"]])
        reply = thread.submit(host.attempt, room, "guess", board=1, **guess)
        socket.send({"type": "guess", "id": "last", "board": 2, **guess})
        wait_until(
            lambda: blocker.execute("SELECT count(*) > 1 FROM pg_locks WHERE NOT granted").fetchone()[0]
        )
        server.process.terminate()
        wait_until(lambda: _refuses_connections(server))
        blocker.rollback()
        assert reply.result().status_code == 200
        assert socket.until("ack", "error", id="last")["type"] == "ack"
        assert socket.dismissal() == ("unavailable", RECONNECT)
    assert server.process.wait(30) == 0
    crowd.play_on()
    crowd.finish()
    assert set(crowd.closures) - {None} == {RECONNECT}


def test_sigterm_waits_for_a_slow_body_and_that_wait_times_nobody_out(cluster):
    server, other = cluster.servers
    assert other.stop() == 0
    with http_client(server.url) as client:
        host, guest = Player(client), Player(client)
        with closing(http.client.HTTPConnection(server.host, server.port)) as slow:
            slow.request("POST", "/api/v1/players", b'{"name": ', {"Content-Length": "16"})
            room = started_game(host, guest, turn_seconds=5)
            server.process.terminate()
            time.sleep(6)
            slow.send(b'"Slow"}')
            reply = slow.getresponse()
            assert (reply.status, reply.headers["Connection"]) == (201, "close")
        assert server.process.wait(30) == 0
        cluster.mend()
        assert host.do(room, "guess", board=1, number=1, pegs=row("ROYG"))["verdict"] is None


def _refuses_connections(server):
    with closing(http.client.HTTPConnection(server.host, server.port)) as probe:
        try:
            probe.connect()
        except ConnectionError:
            return True
    return False
