"""Six rated games, played by REST through a fault of 70 s, which is longer than their turn.

`python -m tests.cluster.drill` stops Caddy, then freezes a replica, under Compose, and prints the outcome.
"""

import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx

from tests.cluster.cluster import milliseconds, time_given_back
from tests.cluster.fronts import compose, proxy_stopped, replica_frozen
from tests.support.clients import Player
from tests.support.rows import row
from tests.support.services import wait_until

GAMES, FAULT_SECONDS = 6, 70
_GIVE_UP_SECONDS, _THINK_SECONDS = 15, 20
_ROW = row("ROYG")  # Each player sends this one again and again, so only time can end a game.


class Drill(ExitStack):
    """Every player has guessed once when this has been entered, and goes on until it is left."""

    def __init__(self, site):
        super().__init__()
        self._site = site
        self._done = threading.Event()
        self.games = []  # A room, and its two players.
        self.requests = Counter()  # By status, or by how they failed.

    def __enter__(self):
        while missing := GAMES - len(self.games):
            self._start_games(missing)
        self._site.wait_for_checks()
        pool = self.enter_context(ThreadPoolExecutor(2 * GAMES))
        self._jobs = [pool.submit(self._play, room, player) for room, pair in self.games for player in pair]
        self.callback(self._done.set)
        return self

    def hold(self):
        """Call it once the fault has begun."""
        self.began = time.time()
        time.sleep(FAULT_SECONDS)

    def finish(self):
        """Stops the players, has each guess once more, and gives the rooms."""
        self._done.set()
        for job in self._jobs:
            job.result()
        for room, pair in self.games:
            for player in pair:
                wait_until(lambda room=room, player=player: self._guess(room, player), seconds=60)
        return [pair[0].see(room) for room, pair in self.games]

    def seconds_given_back(self):
        """For each game, from the fault's beginning on."""

        def seconds(gap):
            start, end = (milliseconds(gap[name]) / 1000 for name in ("down_from", "down_until"))
            return max(0, end - max(start, self.began))

        return [sum(map(seconds, time_given_back(pair[0], room))) for room, pair in self.games]

    def _start_games(self, count):
        players = [Player(self.enter_context(self._site.http())) for _ in range(2 * count)]
        for player in players:
            player.post("/queue", rules="distinct")
        wait_until(lambda: [player.get("/queue")["room"] for player in players].count(None) == 0, pause=0.5)
        pairs = {}
        for player in players:
            pairs.setdefault(player.get("/queue")["room"], []).append(player)
        for code, pair in pairs.items():
            for player in pair:
                player.http.timeout = _GIVE_UP_SECONDS
                wait_until(lambda code=code, player=player: self._guess({"code": code}, player), pause=0.5)
            room = pair[0].see({"code": code})
            assert room["rated"]
            if len(room["owed"]) == 2:  # Otherwise the row was someone's code.
                self.games.append((room, pair))
        self.requests.clear()

    def _play(self, room, player):
        pause = _THINK_SECONDS / 2
        while not self._done.wait(pause):
            pause = _THINK_SECONDS if self._guess(room, player) else 1

    def _guess(self, room, player):
        """Reads the room and makes the guess that is owed, if one is. False if that must be tried again."""
        seen = self._send(player, "GET", f"/rooms/{room['code']}")
        if seen is None:
            return False
        seat = "host" if seen["players"]["host"]["id"] == player.id else "guest"
        return all(
            self._send(player, "POST", f"/rooms/{room['code']}/guess", json=step)
            for owed in seen["owed"]
            if owed["seat"] == seat
            for step in [{"board": owed["board"], "number": owed["number"], "pegs": _ROW}]
        )

    def _send(self, player, method, path, **options):
        try:
            reply = player.request(method, path, **options)
        except httpx.TransportError as error:
            self.requests["given up" if isinstance(error, httpx.TimeoutException) else "no connection"] += 1
            return None
        self.requests[reply.status_code] += 1
        return reply.json() if reply.is_success else None


def main():
    lost = 0
    for name, fault in (("Caddy stopped", proxy_stopped), ("One replica frozen", replica_frozen)):
        with compose() as site, Drill(site) as drill:
            with fault(site):
                drill.hold()
            ended = [room["verdict"]["reason"] for room in drill.finish() if room["verdict"]]
            given_back = [round(seconds) for seconds in drill.seconds_given_back()]
        print(f"{name} for {FAULT_SECONDS} s: {len(ended)} of {GAMES} games ended {ended}")
        print(f"  seconds given back: {given_back}\n  requests: {dict(drill.requests)}")
        lost += len(ended)
    return bool(lost)


if __name__ == "__main__":
    sys.exit(main())
