"""One server process on its own PostgreSQL, with commits flushed to disk, and its own Redis.

Its settings are the defaults, but that one address may make any number of players.
"""

import tempfile
from contextlib import ExitStack

import psutil

from tests.support.server import Server
from tests.support.services import Postgres, Redis


class Stack(ExitStack):
    def __enter__(self):
        with ExitStack() as parts:
            self.postgres = Postgres(durable=True)
            parts.callback(self.postgres.close)
            self.redis = Redis()
            parts.callback(self.redis.close)
            folder = parts.enter_context(tempfile.TemporaryDirectory())
            storage = {"DATABASE_URL": self.postgres.url(), "REDIS_URL": self.redis.url}
            limits = {"MASTERMIND_RATE_LIMITS": "on", "MASTERMIND_LIMIT_PLAYERS": "1000000/hour"}
            self.server = Server(folder, **storage, **limits).launch()
            parts.callback(self.server.stop)
            self.server.wait()
            self.push(parts.pop_all())
        return self

    def restart_server(self, **settings):
        self.server.stop()
        self.server.settings |= settings
        self.server.start()

    def server_memory(self):
        return psutil.Process(self.server.process.pid).memory_info().rss

    def processor_seconds(self):
        postgres = psutil.Process(self.postgres.pid)
        groups = {
            "server": [psutil.Process(self.server.process.pid)],
            "PostgreSQL": [postgres, *postgres.children()],
            "Redis": [psutil.Process(self.redis.process.pid)],
        }
        return {name: sum(sum(p.cpu_times()[:4]) for p in group) for name, group in groups.items()}
