"""A lone server on SQLite, and what can go wrong with the machine under it."""

import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.cluster.cluster import faults_at_the_end, time_given_back, unless_stalled
from tests.support.clients import Player, http_client, refusal, started_game
from tests.support.rows import row
from tests.support.server import MASTERMIND, Server, refused_start
from tests.support.services import wait_until


class DevelopmentServer(Server):
    @property
    def command(self):
        return [*MASTERMIND, "runserver", "--port", str(self.port)]


class ServerWithJumpingClock(Server):
    @property
    def command(self):
        return [sys.executable, Path(__file__).with_name("jumping_clock.py"), *super().command[1:]]


@pytest.fixture
def small_disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small disk needs root on Linux.")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        for _ in range(1024):
            filler.write(bytes(64 * 1024))


def test_runserver_has_sockets_and_a_timer_and_a_second_server_is_refused(lone_server, new_crowd, tmp_path):
    server = lone_server(DevelopmentServer).start()
    crowd = new_crowd([server.url], tables=4)  # Its bot moves by the timer alone.
    assert f"Another server is using {tmp_path.resolve()}" in refused_start(tmp_path)
    crowd.finish()
    assert crowd.closures == []
    server.kill()
    assert lone_server().start().stop() == 0  # A killed server leaves no lock behind.


def test_games_begun_after_the_clock_was_put_right_are_normal(lone_server, new_crowd):
    server = lone_server(ServerWithJumpingClock).start()
    with http_client(server.url) as http:
        host, guest = Player(http), Player(http)
        under_way = started_game(host, guest)
        server.process.send_signal(signal.SIGUSR1)
        wait_until(lambda: time_given_back(host, under_way))
        assert host.see(under_way)["faults"] == []
        server.process.send_signal(signal.SIGUSR2)
        time.sleep(1)  # For a heartbeat to notice.
        crowd = new_crowd([server.url], tables=4, turn_seconds=5)

        def trial():
            room = started_game(host, guest, turn_seconds=5, countdown_seconds=1)
            time.sleep(1.5)
            guessed = host.do(room, "guess", board=1, number=1, pegs=row("ROYG"))
            faults = faults_at_the_end(host, room)
            return faults and (guessed["boards"][0]["guesses"][0]["elapsed_ms"] >= 500, faults)

        assert unless_stalled(trial) == (True, [("guest", "timeout")])
    crowd.finish()
    assert "Traceback" not in server.log


def test_a_full_disk_is_an_outage(lone_server, new_crowd, small_disk):
    server = lone_server(MASTERMIND_DATA_DIR=small_disk).start()
    with http_client(server.url) as http:
        host = Player(http)
        crowd = new_crowd([server.url], tables=4, turn_seconds=5)

        def refused_write():
            reply = host.request("POST", "/rooms")
            if reply.is_success:  # A player may keep only so many lobbies.
                reply = host.attempt(reply.json(), "leave")
            return reply.is_error and refusal(reply)

        def fill_until_refused():
            fill(small_disk)
            # SQLite writes on for as long as its log has room.
            return wait_until(refused_write, pause=0.22)

        assert fill_until_refused() == (503, "unavailable")
        assert refusal(http.get("/readyz")) == (503, "unavailable")
        time.sleep(7)
        (small_disk / "filler").unlink()
        crowd.play_on()
        crowd.finish()
        assert crowd.count("play.resumed")
        wait_until(lambda: http.get("/readyz").is_success)
        assert fill_until_refused() == (503, "unavailable")
    assert server.stop() == 0
    assert "Traceback" not in server.log


@pytest.mark.parametrize("spare_bytes", [0, 48 * 1024], ids=["no room for the key", "no room for tables"])
def test_a_start_on_a_full_disk_fails_in_one_line(small_disk, spare_bytes):
    (spare := small_disk / "spare").write_bytes(bytes(spare_bytes))
    fill(small_disk)
    spare.unlink()
    line = refused_start(small_disk)
    assert "No space left" in line or "disk is full" in line
