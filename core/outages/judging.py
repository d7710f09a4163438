"""What rooms and contests both need before they act on a deadline that has passed. See docs/timeouts.md."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db.models import Min

from core.outages import SHORTEST_OUTAGE_MS, reachability
from core.outages.heartbeat import heartbeat
from core.outages.models import Process
from core.refusals import unavailable
from mastermind.outages import Outage

T = TypeVar("T")
_WAITS, _PAUSE_SECONDS = 30, 0.05


class TooSoonToTell(Exception):
    """A deadline has passed, but a step sent in time may still be waiting in a process or in the proxy."""


def known_until(beat_at: int) -> int:
    """Until this time the service could be reached, and has answered each request or stored its failure.

    Read the outages after this, because a process stores its outages first.
    """
    processes = Process.objects.aggregate(answered=Min("answered_until", default=beat_at))
    return min(int(processes["answered"]), reachability.reached_until(beat_at))


def merge_outages(spans: Iterable[tuple[int, int]]) -> tuple[Outage, ...]:
    """Merges outages that are close together, since the pause before a client's retry is lost time too."""
    outages: list[Outage] = []
    for start, end in sorted(spans):
        if outages and start - outages[-1].end <= SHORTEST_OUTAGE_MS:
            outages[-1] = Outage(outages[-1].start, max(end, outages[-1].end))
        else:
            outages.append(Outage(start, end))
    return tuple(outages)


def outages_under_way(beat_at: int, now: int) -> tuple[Outage, ...]:
    """Outages that are not stored yet, but that the next heartbeat will store."""
    starts = (beat_at if now - beat_at > SHORTEST_OUTAGE_MS else None, heartbeat.silent_since(now))
    return tuple(Outage(start, now) for start in starts if start)


class DeadlineWaits:
    """Lets a lane's requests wait for a deadline to be judged. They may block half of its threads at most."""

    def __init__(self, threads: int, kind_of_game: str) -> None:
        self._threads_that_may_wait = threading.Semaphore(max(1, threads // 2))
        self._kind_of_game = kind_of_game

    def retry_until_judged(self, attempt: Callable[[], T]) -> T:
        """Repeats the attempt while it raises TooSoonToTell. After 1.5 s it refuses with a 503."""
        for _ in range(_WAITS):
            try:
                return attempt()
            except TooSoonToTell:
                if not self._threads_that_may_wait.acquire(blocking=False):
                    break
                time.sleep(_PAUSE_SECONDS)
                self._threads_that_may_wait.release()
        raise unavailable(
            f"A deadline in this {self._kind_of_game} has just passed and is being judged. Send this again."
        )
