"""Server processes on a PostgreSQL and a Redis of their own, and the ways to break them."""

import os
import signal
import time
from contextlib import contextmanager, suppress
from datetime import datetime

import httpx
import psutil
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import TIMEOUT, Player, http_client
from tests.support.server import Server
from tests.support.services import find_program, spare_port, wait_until

# So that every fault meets the limits too. Only new players come too fast for them.
DEFAULT_LIMITS = {"MASTERMIND_RATE_LIMITS": "on", "MASTERMIND_LIMIT_PLAYERS": "10000/hour"}


def require(program):
    if not find_program(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Install {program} to run this test.")


def start_together(servers):
    for server in servers:
        server.launch()
    for server in servers:
        server.wait()


def fetch(url):
    return httpx.get(url, timeout=TIMEOUT, trust_env=False, verify=False)


def metric(server, name, **labels):
    """The sum of the samples that have these labels."""
    page = fetch(f"http://{server.host}:{server.settings['MASTERMIND_METRICS_PORT']}/metrics").text
    samples = (sample for family in text_string_to_metric_families(page) for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def timed(action):
    """What an action gives, and how many seconds it took."""
    began = time.monotonic()
    return action(), time.monotonic() - began


def milliseconds(instant):
    return round(datetime.fromisoformat(instant).timestamp() * 1000)


def time_given_back(player, room):
    """The room's `play.resumed` events."""
    return [event for event in player.transcript(room)["events"] if event["type"] == "play.resumed"]


def faults_at_the_end(player, room):
    """Waits for the verdict. It gives None as soon as the room has been given time."""
    while not time_given_back(player, room):
        if verdict := player.see(room)["verdict"]:
            return [(fault["seat"], fault["kind"]) for fault in verdict["faults"]]
        time.sleep(0.25)
    return None


def unless_stalled(trial):
    """The first result that is not None. A busy machine can stall a server, which rightly gives time back."""
    result = next((result for result in (trial() for _ in range(3)) if result is not None), None)
    assert result is not None, "Time was given back in each of three trials."
    return result


@contextmanager
def frozen(pid):
    """The process and its children keep their connections and answer nothing, as on a hung machine."""
    parent = psutil.Process(pid)
    parent.suspend()
    family = [parent, *parent.children(recursive=True)]
    _signal_all(family, signal.SIGSTOP)
    try:
        yield
    finally:
        _signal_all(family, signal.SIGCONT)


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Cluster:
    """Two processes that start at the same moment on an empty database."""

    def __init__(self, folder, postgres, redis, **settings):
        self.postgres, self.redis = postgres, redis
        self.database_url = postgres.new_database()
        shared = {"DATABASE_URL": self.database_url, "REDIS_URL": redis.url} | settings
        self.servers = [Server(folder, MASTERMIND_METRICS_PORT=spare_port(), **shared) for _ in range(2)]
        self._clients = []

    @property
    def urls(self):
        return [server.url for server in self.servers]

    def http(self, index, **options):
        self._clients.append(http_client(self.urls[index], **options))
        return self._clients[-1]

    def players(self):
        """One on each process."""
        return Player(self.http(0)), Player(self.http(1))

    def sql(self, statement, *values):
        """Runs a statement on a connection of its own, and gives its rows."""
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description is not None else None

    @contextmanager
    def trigger(self, table, body, when="true"):
        """Runs PL/pgSQL before each insert into a table."""
        self.sql(
            f"CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN {body}; RETURN NEW; END$$;"
            f"CREATE TRIGGER fault BEFORE INSERT ON {table} FOR EACH ROW WHEN ({when}) "
            "EXECUTE FUNCTION fault()"
        )
        try:
            yield
        finally:
            self.sql("DROP FUNCTION fault CASCADE")

    def mend(self):
        """Starts whatever is not running."""
        if not self.postgres.pid:
            self.postgres.start()
        if self.redis.process.poll() is not None:
            self.redis.start()
        start_together([server for server in self.servers if not _is_running(server)])
        for url in self.urls:
            wait_until(lambda url=url: fetch(f"{url}/readyz").json()["status"] == "ok", 60)
        return self

    def log_line(self, index, part):
        """The one line that has this in it."""
        server = self.servers[index]
        (line,) = wait_until(lambda: [line for line in server.log.splitlines() if part in line])
        return line

    def require_clean_logs(self):
        for log in (server.log for server in self.servers):
            assert "Traceback" not in log, log[max(0, log.index("Traceback") - 300) :][:6000]

    def close(self):
        for client in self._clients:
            client.close()
        for server in filter(_is_running, self.servers):
            server.kill()


def _is_running(server):
    return hasattr(server, "process") and server.process.poll() is None
