"""One part is stuck or broken: a replica, a transaction, a room or the solver. The rest plays on."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import psycopg

from tests.cluster.cluster import faults_at_the_end, fetch, frozen, time_given_back, unless_stalled
from tests.support.clients import Player, http_client, ok, refusal, started_game
from tests.support.rows import row
from tests.support.services import wait_until


def require_timer_to_run(player):
    room = player.do(player.post("/rooms", mode="match", first_breaker="host"), "bot", level="easy")
    player.do(room, "start")
    wait_until(lambda: player.see(room)["boards"][0]["fingerprint"])  # Only the timer moves a bot.
    player.do(room, "resign")


def test_a_replica_that_is_frozen_for_two_turns_times_nobody_out(cluster, new_crowd):
    crowd = new_crowd(cluster.urls, tables=16, turn_seconds=5)
    with frozen(cluster.servers[0].process.pid):
        time.sleep(11)
    crowd.play_on()
    crowd.finish()
    assert crowd.count("play.resumed")


def test_a_replica_frozen_in_the_transaction_that_ends_a_game_holds_up_that_room_alone(cluster, new_crowd):
    host, guest = cluster.players()
    crowd = new_crowd(cluster.urls, turn_seconds=5)
    room = started_game(host, guest, turn_seconds=5)
    backends = "SELECT 1 FROM pg_stat_activity WHERE query LIKE '%rooms_verdict%' AND "
    with (
        cluster.trigger("rooms_verdict", "PERFORM pg_sleep(1.5)", when=f"NEW.room_id = '{room['id']}'"),
        ThreadPoolExecutor(1) as thread,
    ):
        first_try = thread.submit(host.attempt, room, "resign")
        wait_until(lambda: cluster.sql(f"{backends} wait_event = 'PgSleep'"))
        with frozen(cluster.servers[0].process.pid):
            wait_until(lambda: cluster.sql(f"{backends} state = 'idle in transaction'"))
            host.http = guest.http
            assert refusal(host.attempt(room, "resign")) == (503, "unavailable")
            require_timer_to_run(guest)
            assert fetch(f"{cluster.urls[1]}/readyz").status_code == 200
            wait_until(lambda: host.attempt(room, "resign").is_success)
        assert refusal(first_try.result()) == (503, "unavailable")
    assert [(fault["seat"], fault["kind"]) for fault in host.see(room)["faults"]] == [("host", "resigned")]
    crowd.play_on()
    crowd.finish()


def test_a_step_that_got_a_503_gives_time_back_to_its_room_alone(cluster):
    host, guest = cluster.players()
    lock = {"board": 1, "pegs": row("ROYG")}

    def trial():
        stuck, other = (started_game(host, guest, mode="match", turn_seconds=5) for _ in range(2))
        with psycopg.connect(cluster.database_url) as blocker:
            blocker.execute("SELECT FROM rooms_room WHERE id = %s FOR UPDATE", [stuck["id"]])
            assert refusal(host.attempt(stuck, "lock", **lock)) == (503, "unavailable")
            faults = faults_at_the_end(guest, other)  # This one's deadline is the later.
        assert host.do(stuck, "lock", **lock)["boards"][0]["status"] == "open"
        assert time_given_back(host, stuck)
        return faults

    assert unless_stalled(trial) == [("host", "timeout")]


def test_a_room_that_cannot_be_read_fails_alone(lone_server, new_crowd):
    server = lone_server().start()
    crowd = new_crowd([server.url], tables=4, turn_seconds=5)
    with http_client(server.url) as http:
        host, guest = Player(http), Player(http)
        broken, sound = (started_game(host, guest) for _ in range(2))
        damage = f"UPDATE rooms_room SET state = '{{\"v\": 1', wake_at = 1 WHERE code = '{broken['code']}'"
        with closing(
            sqlite3.connect(server.settings["MASTERMIND_DATA_DIR"] / "mastermind.sqlite3", 30)
        ) as file:
            file.executescript(damage)
        assert refusal(host.request("GET", f"/rooms/{broken['code']}")) == (500, "server_error")
        assert [room["code"] for room in host.get("/rooms")["results"]] == [sound["code"]]
        assert host.get("/me")["id"] == host.id
        require_timer_to_run(guest)
        assert host.request("DELETE", "/me").status_code == 204
        assert guest.see(sound)["verdict"]["winner"] == "guest"
        assert http.get("/readyz").status_code == 200
    crowd.finish()
    assert f"The timer failed on room {broken['code']}" in server.log


def test_a_solver_that_hangs_is_replaced_and_cannot_hold_up_a_stop(lone_server, new_crowd):
    server = lone_server().start()

    def solver():
        children = psutil.Process(server.process.pid).children()
        (child,) = (c for c in children if c.status() != "zombie" and "spawn_main" in " ".join(c.cmdline()))
        return child

    with http_client(server.url) as http, ExitStack() as stack:
        http.timeout = 60
        host = Player(http)
        room = host.do(started_game(host, Player(http)), "resign")
        path = f"/rooms/{room['code']}/boards/1/review"
        stack.enter_context(frozen((first := solver()).pid))
        crowd = new_crowd([server.url], tables=4, turn_seconds=5)
        reply = host.request("GET", path)
        assert refusal(reply) == (503, "unavailable")
        assert "solver" in reply.json()["detail"]
        ok(host.request("GET", path))
        assert solver().pid != first.pid
        crowd.finish()
        stack.enter_context(frozen(solver().pid))
        assert server.stop() == 0
    assert "Traceback" not in server.log
