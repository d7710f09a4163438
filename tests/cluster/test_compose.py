"""The deployment's topology, with no Docker: see compose.py for what stands in for it."""

import re
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from tests.cluster.cluster import fetch, metric, require, timed
from tests.cluster.compose import Stack, read_services
from tests.cluster.proxy import Caddy, Directory
from tests.cluster.racer import RECONNECT
from tests.support.clients import TIMEOUT, Player, http_client, refusal, started_game
from tests.support.rows import row
from tests.support.server import ROOT, mastermind
from tests.support.services import spare_port, wait_until


@pytest.fixture(scope="module")
def stack():
    require("caddy")
    if sys.platform != "linux":
        pytest.skip("Each replica needs a loopback address of its own, which only Linux has unasked.")
    with Stack() as made:
        yield made.up()
        assert not [replica.log for replica in made.replicas if "Traceback" in replica.log]


def running(stack):
    return [replica for replica in stack.replicas if replica.process.poll() is None]


def take_away(stack, replica):
    assert replica.stop() == 0
    stack.directory.addresses.remove(replica.host)


@contextmanager
def steady_writes(url):
    """Counts the statuses, or the failures, of requests that have a body and are never sent again."""
    seen, done = Counter(), threading.Event()

    def rename(player):
        while not done.wait(0.15):
            reply = player.request("PATCH", "/me", json={"name": "Steady"})
            seen[reply.status_code if reply.is_success else reply.text] += 1

    with (
        httpx.Client(base_url=url, timeout=TIMEOUT, trust_env=False) as client,
        ThreadPoolExecutor() as pool,
    ):
        jobs = [pool.submit(rename, Player(client)) for _ in range(4)]
        try:
            yield seen
        finally:
            done.set()
        for job in jobs:
            job.result()


def test_only_caddy_is_published_and_whatever_lasts_has_a_health_check():
    services = read_services()
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["password"]


def test_port_443_is_taken_only_for_a_domain():
    def taken(**variables):
        return {
            entry.partition(":")[0] for entry in read_services(**variables)["caddy"]["ports"] if ":" in entry
        }

    assert taken() == {"80"}
    assert taken(DOMAIN="play.example.com") == {"80", "443"}
    assert taken(DOMAIN="play.example.com", HTTP_PORT="8080", HTTPS_PORT="8443") == {"8080", "8443"}


def test_with_no_replica_only_the_exact_name_is_looked_up(tmp_path):
    require("caddy")
    if sys.platform != "linux" or subprocess.run(["unshare", "--mount", "true"]).returncode:
        pytest.skip("Giving Caddy a search domain needs root on Linux.")
    variables = read_services()["caddy"]["environment"]
    with (
        Directory("app") as directory,
        closing(Caddy(tmp_path, variables, directory, spare_port(), search_domain="corp.test")) as caddy,
    ):
        assert refusal(fetch(f"{caddy.url}/api/v1/rules")) == (503, "unavailable")
    assert set(directory.asked) == {"app"}


def test_every_variable_is_documented():
    sources = ("docker-compose.yml", ".env.example", "config/*.py")
    text = "".join(path.read_text() for source in sources for path in ROOT.glob(source))
    patterns = (
        r"\$\{(\w+)",
        r"(?m)^#(\w+)=",
        r'(?:text|number|switch|choice)\("(\w+)"',
        r"(MASTERMIND_\w+):",
    )
    names = {name for pattern in patterns for name in re.findall(pattern, text)}
    manual = (ROOT / "docs/settings.md").read_text()
    assert {"DOMAIN", "SECRET_KEY", "MASTERMIND_LIMIT_FRAMES"} <= names
    assert not [name for name in names if f"`{name}`" not in manual]


def test_with_nothing_set_it_is_healthy_and_keeps_its_secrets(stack):
    assert len(stack.replicas) == 2
    assert all(replica.is_healthy() for replica in running(stack))
    assert stack.is_healthy("postgres")
    assert stack.is_healthy("redis")
    assert len((stack.folder / "data/secret_key").read_text()) > 50
    password = (stack.folder / "secrets/database_password").read_text()
    assert len(password) > 40
    assert stack.draw_password().read_text() == password
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(stack.replicas[0].settings["DATABASE_URL"])
    assert fetch(f"{stack.caddy.url}/").status_code == 200
    assert fetch(f"{stack.caddy.url}/metrics").status_code == 404
    assert metric(stack.replicas[0], "process_start_time_seconds") > 0


def test_the_proxy_passes_on_the_true_address_and_the_refusal_of_a_long_body(stack):
    with http_client(stack.caddy.url, headers={"X-Forwarded-For": "192.0.2.1"}) as client:
        assert Player(client).post("/rooms")["invite_url"].startswith(f"{stack.caddy.url}/join/")
        assert refusal(client.post("/api/v1/players", content=b" " * 300_000)) == (413, "too_large")
    assert not any("192.0.2.1" in replica.log for replica in stack.replicas)


def test_a_domain_gets_https_and_passes_the_deployment_checks(stack):
    public = read_services(DOMAIN="play.example.com")["app"]["environment"]["PUBLIC_URL"]
    assert public == "https://play.example.com:443"
    settings = stack.replicas[0].settings | {"PUBLIC_URL": public}
    checked = mastermind("check", "--deploy", "--fail-level", "WARNING", **settings)
    assert checked.returncode == 0, checked.stderr

    port = spare_port()
    services = read_services(DOMAIN="localhost", HTTPS_PORT=str(port))
    assert services["app"]["environment"]["PUBLIC_URL"] == f"https://localhost:{port}"
    assert f"{port}:{port}" in services["caddy"]["ports"]
    caddy = stack.new_caddy(services)
    trust = caddy.trust("localhost")
    assert fetch(f"http://localhost:{caddy.http_port}/").headers["Location"] == f"https://localhost:{port}/"
    with http_client(f"https://localhost:{port}", verify=trust) as client:
        player = Player(client)
        room = player.post("/rooms")
    assert room["invite_url"].startswith(f"https://localhost:{port}/")
    with connect(
        f"wss://localhost:{port}/ws/v1/rooms/{room['code']}", ssl=trust, proxy=None, open_timeout=TIMEOUT
    ) as wss:
        wss.send(f'{{"type": "hello", "token": "{player.token}"}}')
        assert room["id"] in wss.recv(TIMEOUT)


def test_replicas_come_and_go_at_no_cost_to_clients(stack, new_crowd):
    with steady_writes(stack.caddy.url) as statuses:
        old = running(stack)
        new = stack.add_replica().start()
        wait_until(lambda: "PATCH /api/v1/me 200" in new.log)
        crowd = new_crowd([stack.caddy.url])
        for replica in old:
            take_away(stack, replica)
        crowd.play_on()
    crowd.finish()
    assert set(statuses) == {200}, statuses
    assert crowd.setbacks == []
    assert set(crowd.closures) == {RECONNECT}


def test_the_manuals_backup_restores_a_game_in_play(stack):
    manual = (ROOT / "docs/operations.md").read_text()
    backup, *restore = re.findall(r"^docker compose exec -T postgres (.+)", manual, re.MULTILINE)
    with http_client(stack.caddy.url) as client:
        host, guest = Player(client), Player(client)
        room = started_game(host, guest, turn_seconds=5)
        host.do(room, "guess", board=1, number=1, pegs=row("ROYG"))
        stack.run_beside_postgres(backup)
        guest.do(room, "resign")
        for replica in (stopped := running(stack)):
            replica.kill()
            assert not replica.is_healthy()

        # With no replica, the proxy answers as one would.
        reply, seconds = timed(lambda: host.attempt(room, "resign"))
        assert (*refusal(reply), reply.headers["Retry-After"]) == (503, "unavailable", "1")
        assert seconds < 5

        for command in restore:
            stack.run_beside_postgres(command)
        stopped[0].start()
        restored = guest.do(room, "guess", board=2, number=1, pegs=row("ROYG"))
    assert [len(board["guesses"]) for board in restored["boards"]] == [1, 1]
