"""Exporting and erasing a player with a long history, while others play. On PostgreSQL, then on SQLite."""

import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx
import orjson
import psutil

from tests.load.stack import Stack
from tests.support.career import give_career, rows_left
from tests.support.clients import Player, started_game
from tests.support.rows import row
from tests.support.server import serving
from tests.support.services import wait_until

GAMES, LOBBIES = 50_000, 5_000
EXPORTS_AT_ONCE = 4
_MB = 1024 * 1024
_LONGEST_SECONDS = 1200


def main():
    with Stack() as stack:
        _measure("PostgreSQL", stack.server)
    limits = {"MASTERMIND_RATE_LIMITS": "on", "MASTERMIND_LIMIT_PLAYERS": "1000000/hour"}
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), **limits) as server:
        _measure("SQLite", server)


def _measure(database, server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http:
        player = Player(http)
        give_career(server, player, Player(http), GAMES, LOBBIES)
        print(f"{database}: {GAMES:,} games and {LOBBIES:,} open lobbies")
        with _watched("nothing", server, http):
            time.sleep(5)
        with _watched("an export", server, http):
            document = player.request("GET", "/me/export").content
        print(f"    it has {len(document) / _MB:.0f} MB, and {len(orjson.loads(document)['rooms']):,} rooms")
        with (
            _watched(f"{EXPORTS_AT_ONCE} exports at once", server, http),
            ThreadPoolExecutor(EXPORTS_AT_ONCE) as threads,
        ):
            list(threads.map(_export_unkept, [player] * EXPORTS_AT_ONCE))
        with _watched("the erasure", server, http):
            reply = player.request("DELETE", "/me")
            wait_until(lambda: not rows_left(server, player), _LONGEST_SECONDS, 5)
        print(f"    DELETE /me gave {reply.status_code} in {reply.elapsed.total_seconds():.2f} s")


def _export_unkept(player):
    headers = {"Authorization": f"Bearer {player.token}"}
    with player.http.stream("GET", "/api/v1/me/export", headers=headers) as reply:
        for _ in reply.raise_for_status().iter_raw():
            pass


@contextmanager
def _watched(name, server, http):
    """Prints the time that the block takes, the most memory that it adds, and how bystanders fare."""
    process, done, replies = psutil.Process(server.process.pid), threading.Event(), defaultdict(list)
    sizes, began = [process.memory_info().rss], time.perf_counter()

    def watch_memory():
        while not done.wait(0.02):
            sizes.append(process.memory_info().rss)

    with ThreadPoolExecutor(2) as threads:
        jobs = threads.submit(watch_memory), threads.submit(_stand_by, http, replies, done)
        try:
            yield
        finally:
            done.set()
    print(f"  {name}: {time.perf_counter() - began:.0f} s, {(max(sizes) - sizes[0]) / _MB:.0f} MB added")
    for job in jobs:
        job.result()
    for kind, each in replies.items():
        statuses, times = Counter(status for status, _ in each), [1000 * seconds for _, seconds in each]
        print(f"    {kind}: {dict(statuses)}, p50 {median(times):.0f} ms, worst {max(times):.0f} ms")


def _stand_by(http, replies, done):
    """New pairs play, so that no rate limit is met."""
    while not done.is_set():
        host = Player(http)
        room = started_game(host, Player(http), rules="advanced")
        for number in range(1, 6):
            for kind, reply in (
                ("a guess", host.attempt(room, "guess", board=1, number=number, pegs=row("____"))),
                ("GET /rooms", host.request("GET", "/rooms")),
                ("GET /me", host.request("GET", "/me")),
                ("the web client's page", http.get("/")),
            ):
                replies[kind].append((reply.status_code, reply.elapsed.total_seconds()))
            done.wait(0.1)


if __name__ == "__main__":
    main()
