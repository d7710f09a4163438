"""Many races at once, one after another at each table, and the audit of them all."""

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
}


class Crowd:
    """Opponents start on different addresses. Half the races are device-kept; some steps go by REST."""

    def __init__(self, urls, folder, tables=8, turn_seconds=60):
        self.racers = []
        self._folder = folder
        self._turn_seconds = turn_seconds
        self._last_game, self._abandoned = threading.Event(), threading.Event()
        self._pairs = [[Phone(order, self._abandoned) for order in (urls, urls[::-1])] for _ in range(tables)]
        self._phones = [phone for pair in self._pairs for phone in pair]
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
        """Returns when every player has had this many more steps acknowledged."""
        goals = {phone: self._steps_of(phone) + steps for phone in self._phones}

        def all_have_moved():
            return self._none_failed() and all(self._steps_of(p) >= goal for p, goal in goals.items())

        wait_until(all_have_moved, 60)

    def finish(self):
        """Lets every race end, and requires that none was harmed."""
        self._last_game.set()
        wait_until(lambda: self._none_failed() and all(job.done() for job in self._jobs), 90)
        self._none_failed()
        for code in {racer.room["code"] for racer in self.racers}:
            transcript = self._phones[0].call("GET", f"/rooms/{code}/events?after=0")
            self._verify(transcript)
            for racer in self.racers:
                if racer.room["code"] == code:
                    _require_record_to_match(racer, transcript["events"])

    def abandon(self):
        self._abandoned.set()
        wait(self._jobs, 60)
        self._threads.shutdown(wait=False)
        for phone in self._phones:
            phone.close()

    def _steps_of(self, phone):
        return sum(len(racer.acknowledged) for racer in self.racers if racer.phone is phone)

    def _none_failed(self):
        return all(job.result() is None for job in self._jobs if job.done())

    def _keep_table(self, number):
        host, guest = self._pairs[number]
        for phone in (host, guest):
            phone.token = phone.call("POST", "/players")["token"]
        settings = {"keeper": ("server", "device")[number % 2], "turn_seconds": self._turn_seconds}
        while not self._last_game.is_set():
            room = host.call("POST", "/rooms", uuid4().hex, countdown_seconds=0, **settings)
            guest.call("POST", f"/rooms/{room['code']}/join")
            assert host.call("POST", f"/rooms/{room['code']}/start")["status"] == "playing"
            pair = Racer(host, room, "host", number % 4 < 2), Racer(guest, room, "guest", number % 8 < 6)
            self.racers += pair
            self._jobs.append(other := self._threads.submit(pair[1].play))
            pair[0].play()
            other.result()

    def _verify(self, transcript):
        assert transcript["events"][-1]["verdict"]["faults"] == [], transcript["events"][-6:]
        saved = self._folder / "transcript.json"
        saved.write_text(json.dumps(transcript))
        call_command("verify", saved, stdout=StringIO())  # A discrepancy raises SystemExit.


def _require_record_to_match(racer, events):
    assert racer.events == events
    for name, body in racer.acknowledged:
        fields = {"secret" if (name, key) == ("reveal", "pegs") else key: body[key] for key in body}
        kinds = [e["type"] for e in events if e["type"] in _RECORDED_AS[name] and fields.items() <= e.items()]
        assert kinds, f"lost: {name} {body}"
        assert len(kinds) == len(set(kinds)), f"doubled: {name} {body}"
