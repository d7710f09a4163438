"""Several processes serve as one, and each of them can be stopped or killed."""

import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg

from tests.cluster.cluster import fetch, milliseconds, start_together, time_given_back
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
    crowd = new_crowd(cluster.urls, turn_seconds=5)
    host, guest = cluster.players()
    room = started_game(host, guest, turn_seconds=5)
    with host.open_socket(room), guest.open_socket(room) as watching:
        assert watching.room["players"]["host"]["online"]
        cluster.servers[0].kill()
        crowd.play_on(2)
        crowd.finish()
        # Nobody sends anything, so only the other process's timer can end this game.
        watching.until("game.finished")
    assert crowd.closures
    assert {"type": "presence", "seat": "host", "online": False} in watching.frames
    resumed = [event for event in watching.events if event["type"] == "play.resumed"]
    assert milliseconds(watching.events[-1]["at"]) >= milliseconds(resumed[-1]["down_until"]) + 60_000
    assert [fault["kind"] for fault in watching.events[-1]["verdict"]["faults"]] == ["timeout"] * 2
    assert not guest.see(room)["players"]["host"]["online"]


def test_deadlines_move_by_the_time_that_every_process_was_dead(cluster, new_crowd):
    host, guest = cluster.players()
    slow = started_game(host, guest, mode="match", turn_seconds=86_400)
    crowd = new_crowd(cluster.urls, turn_seconds=5)
    crowd.play_on()
    for server in cluster.servers:
        server.kill()
    killed_at = time.time()
    time.sleep(7)
    launched_at = time.time()
    cluster.mend()
    crowd.play_on()
    crowd.finish()
    assert crowd.count("play.resumed")

    gaps = wait_until(lambda: time_given_back(host, slow))
    (before,), (after,) = slow["owed"], gaps[-1]["owed"]
    since = milliseconds(before["since"])
    lost = sum(milliseconds(gap["down_until"]) - max(since, milliseconds(gap["down_from"])) for gap in gaps)
    assert milliseconds(after["deadline"]) - milliseconds(before["deadline"]) == lost
    assert lost >= (launched_at - killed_at) * 1000
    assert milliseconds(after["deadline"]) < milliseconds(gaps[-1]["down_until"]) + 86_400_000


def test_sigterm_finishes_what_is_in_flight_and_tells_sockets_to_reconnect(cluster, new_crowd):
    crowd = new_crowd(cluster.urls)
    server = cluster.servers[0]
    host, guest = cluster.players()
    room = started_game(host, guest)
    guess = {"number": 1, "pegs": row("ROYG")}
    other = started_game(host, guest)  # One room's commands would wait for each other in the process.
    # A lock would be given up after 2 s.
    held = "WHILE NOT EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.02); END LOOP"
    cluster.sql("CREATE TABLE gate ()")
    with (
        guest.open_socket(other, server.url) as socket,
        ThreadPoolExecutor(1) as thread,
        cluster.trigger("rooms_loggedevent", held, when=f"NEW.room_id IN ('{room['id']}', '{other['id']}')"),
    ):
        try:
            reply = thread.submit(host.attempt, room, "guess", board=1, **guess)
            socket.send({"type": "guess", "id": "last", "board": 2, **guess})
            wait_until(
                lambda: len(cluster.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")) > 1
            )
            server.process.terminate()
            wait_until(lambda: _refuses_connections(server))
        finally:
            cluster.sql("INSERT INTO gate DEFAULT VALUES")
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
