"""A player who was on time is not faulted because the server was slow."""

import sqlite3
import time as real_time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime
from uuid import uuid4

import psycopg
import pytest

from rooms.actions import presence, pulse, timer
from tests.support.clients import Player, http_client, refusal, started_game
from tests.support.games import CODE


@pytest.fixture
def room(time, host, guest):
    """Its host owes a lock, the deadline for which has just passed. The last pulse came just before."""
    room = started_game(host, guest, mode="match", turn_seconds=5)
    for _ in range(5):
        pulse.beat()
        time.advance(1.02)
    return room


def status_after_the_timer(host, room):
    timer.attend_due_rooms()
    return host.see(room)["status"]


def test_a_timeout_waits_for_a_pulse_after_the_deadline(host, room):
    assert status_after_the_timer(host, room) == "playing"
    assert refusal(host.attempt(room, "lock", board=1, pegs=CODE)) == (503, "unavailable")
    pulse.beat()
    assert status_after_the_timer(host, room) == "finished"


def test_if_that_pulse_shows_an_outage_the_deadline_starts_afresh(time, host, room):
    time.advance(3)
    pulse.beat()
    time.advance(-3)  # The timer read the clock before the database came back.
    assert status_after_the_timer(host, room) == "playing"
    assert host.transcript(room)["events"][-1]["type"] == "play.resumed"


def test_it_waits_for_a_process_that_holds_an_older_command_but_not_for_ever(time, host, room):
    presence.renew_lease(uuid4(), answered_until=time.now - 500)
    for status in ("playing", "playing", "playing", "playing", "finished"):
        pulse.beat()
        assert status_after_the_timer(host, room) == status
        time.advance(1)


@contextmanager
def writes_held_up(server):
    if url := server.settings.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            connection.execute("LOCK rooms_room IN EXCLUSIVE MODE")
            yield
    else:
        with closing(
            sqlite3.connect(server.settings["MASTERMIND_DATA_DIR"] / "mastermind.sqlite3")
        ) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


def test_steps_that_queue_across_their_deadline_count(new_server):
    server = new_server(MASTERMIND_THREADS=1).start()
    with http_client(server.url) as http, ThreadPoolExecutor(4) as pool:
        host, guest = Player(http), Player(http)
        rooms = [started_game(host, guest, mode="match", turn_seconds=5) for _ in range(4)]
        deadlines = [datetime.fromisoformat(room["owed"][0]["deadline"]).timestamp() for room in rooms]
        real_time.sleep(max(0, deadlines[0] - 1 - real_time.time()))
        with writes_held_up(server):
            locks = [pool.submit(host.do, room, "lock", board=1, pegs=CODE) for room in rooms]
            real_time.sleep(max(0, deadlines[-1] + 0.3 - real_time.time()))
        assert [lock.result()["boards"][0]["status"] for lock in locks] == ["open"] * 4
