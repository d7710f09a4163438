"""Many games at once, one after another at each table, and the audit of them all."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import datetime
from io import StringIO
from uuid import uuid4

from django.core.management import call_command

from tests.cluster.racer import Phone, Racer
from tests.support.services import wait_until

_RECORDED_AS = {
    "lock": ("board.locked",),
    "guess": ("guess.asked", "guess.answered"),
    "answer": ("guess.answered",),
    "reveal": ("board.revealed",),
    "resign": ("game.finished",),
}
# Each table's mode, keeper and opponent.
_TABLES = [
    ("race", "server", "person"),
    ("race", "device", "person"),
    ("match", "device", "person"),
    ("race", "device", "bot"),
    ("match", "server", "person"),
    ("race", "device", "person"),
    ("match", "server", "bot"),
    ("race", "server", "person"),
]


class Crowd:
    """Races and matches, of both keepers, some with bots and some by REST. Opponents start far apart."""

    def __init__(self, urls, folder, tables=8, turn_seconds=60):
        self.racers = []
        self._folder = folder
        self._turn_seconds = turn_seconds
        self._last_game, self._abandoned = threading.Event(), threading.Event()
        self._kinds = [_TABLES[number % len(_TABLES)] for number in range(tables)]
        orders = {"person": (urls, urls[::-1]), "bot": (urls,)}
        self._tables = [[Phone(order, self._abandoned) for order in orders[k[-1]]] for k in self._kinds]
        self._phones = [phone for table in self._tables for phone in table]
        self._threads = ThreadPoolExecutor(2 * tables)
        self._jobs = [self._threads.submit(self._keep_table, number) for number in range(tables)]

    @property
    def setbacks(self):
        return [setback for phone in self._phones for setback in phone.setbacks]

    @property
    def closures(self):
        """The close code of every socket that was lost, and None for each that could not be opened."""
        return [code for phone in self._phones for code in phone.closures]

    @property
    def slowest_event(self):
        """The most seconds between any event and its arrival on a socket."""
        pairs = (pair for racer in self.racers for pair in zip(racer.events, racer.heard_at, strict=True))
        return max(heard - datetime.fromisoformat(event["at"]).timestamp() for event, heard in pairs)

    def count(self, event_type):
        return sum(event["type"] == event_type for racer in self.racers for event in racer.events)

    def play_on(self, steps=1):
        """Returns when every table has had this many more steps acknowledged for each of its players."""
        goals = [(table, self._steps_at(table) + steps * len(table)) for table in self._tables]

        def all_have_moved():
            return self._none_failed() and all(self._steps_at(table) >= goal for table, goal in goals)

        wait_until(all_have_moved, 60)

    def finish(self):
        """Lets every game end, and requires that none was harmed."""
        self._last_game.set()
        wait_until(lambda: self._none_failed() and all(job.done() for job in self._jobs), 90)
        self._none_failed()
        for host in (racer for racer in self.racers if racer.seat == "host"):
            code = host.room["code"]
            transcript = host.phone.call("GET", f"/rooms/{code}/events?after=0")
            self._verify(transcript, [("host", "resigned")] if host.against_bot else [])
            for racer in self.racers:
                if racer.room["code"] == code:
                    _require_record_to_match(racer, transcript["events"])

    def abandon(self):
        self._abandoned.set()
        wait(self._jobs, 60)
        self._threads.shutdown(wait=False)
        for phone in self._phones:
            phone.close()

    def _steps_at(self, table):
        return sum(len(racer.acknowledged) for racer in self.racers if racer.phone in table)

    def _none_failed(self):
        return all(job.result() is None for job in self._jobs if job.done())

    def _keep_table(self, number):
        (host, *guests), (mode, keeper, _) = self._tables[number], self._kinds[number]
        for phone in (host, *guests):
            phone.token = phone.call("POST", "/players")["token"]
        settings = {"mode": mode, "keeper": keeper, "rules": "distinct", "turn_seconds": self._turn_seconds}
        while not self._last_game.is_set():
            room = host.call("POST", "/rooms", uuid4().hex, countdown_seconds=0, **settings)
            if guests:
                guests[0].call("POST", f"/rooms/{room['code']}/join")
            else:
                host.call("POST", f"/rooms/{room['code']}/bot", level="easy")
            assert host.call("POST", f"/rooms/{room['code']}/start")["status"] == "playing"
            first = Racer(host, room, "host", number % 4 < 2, against_bot=not guests)
            others = [Racer(guest, room, "guest", number % 8 < 5) for guest in guests]
            self.racers += [first, *others]
            jobs = [self._threads.submit(other.play) for other in others]
            self._jobs += jobs
            first.play()
            for job in jobs:
                job.result()

    def _verify(self, transcript, allowed):
        faults = transcript["events"][-1]["verdict"]["faults"]
        assert [(fault["seat"], fault["kind"]) for fault in faults] in ([], allowed), transcript["events"][
            -6:
        ]
        saved = self._folder / "transcript.json"
        saved.write_text(json.dumps(transcript))
        call_command("verify", saved, stdout=StringIO())  # A discrepancy raises SystemExit.


def _require_record_to_match(racer, events):
    assert racer.events == events
    for name, body in racer.acknowledged:
        fields = {"secret" if (name, key) == ("reveal", "pegs") else key: body[key] for key in body}
        if (name, "pegs" in body) == ("lock", True):
            name, fields = "reveal", {"board": body["board"], "secret": body["pegs"]}  # It shows only then.
        kinds = [e["type"] for e in events if e["type"] in _RECORDED_AS[name] and fields.items() <= e.items()]
        assert kinds, f"lost: {name} {body}"
        assert len(kinds) == len(set(kinds)), f"doubled: {name} {body}"
