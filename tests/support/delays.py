"""A heartbeat under a test's control, and a database that makes writers wait."""

import sqlite3
from contextlib import closing, contextmanager
from uuid import uuid4

import psycopg

from core.outages.arrivals import Report
from core.outages.heartbeat import Heartbeat


class Replica:
    """A serving process's heartbeat, which beats only when told."""

    def __init__(self, time, arrivals):
        self._time, self._arrivals, self._heartbeat = time, arrivals, Heartbeat(uuid4())

    def beat(self, holding_since=None, failed=None):
        self._heartbeat.store([Report(self._arrivals, holding_since or self._time.now, failed or {})])

    def run_for(self, seconds):
        for _ in range(seconds):
            self._time.advance(1)
            self.beat()


@contextmanager
def writes_held_up(server, table):
    if url := server.settings.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            connection.execute(f"LOCK {table} IN EXCLUSIVE MODE")
            yield
    else:
        with closing(
            sqlite3.connect(server.settings["MASTERMIND_DATA_DIR"] / "mastermind.sqlite3")
        ) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield
