"""Gives the rules a room's outages, and holds a timeout back until the player is known to have been late."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.conf import settings
from django.db.models import Min

from core import clock
from core.outages import SHORTEST_OUTAGE_MS, reachability
from core.outages.heartbeat import heartbeat
from core.outages.models import Process
from core.refusals import unavailable
from mastermind.instants import SECOND
from mastermind.room import machine
from mastermind.room.draft import Outage, World
from mastermind.room.owed import TIME_TO_RECONNECT
from mastermind.room.state import FIRST_EDITION, IN_PLAY
from rooms import store
from rooms.store import Loaded

T = TypeVar("T")
_WAITS, _PAUSE_SECONDS = 30, 0.05

# Commands that wait for a deadline to be judged may block half of the threads at most.
_threads_that_may_wait = threading.Semaphore(max(1, settings.THREADS // 2))


class TooSoonToTell(Exception):
    """A deadline has passed, but a step sent in time may still be waiting in a process or in the proxy."""


def world_of(loaded: Loaded, now: int) -> World:
    """The rules' input at this time. Raises TooSoonToTell if they might time a player out wrongly."""
    state = loaded.state
    if loaded.beat_at is None or state.status not in IN_PLAY:
        return World(now, clock.CHANCE, loaded.round_trips)
    unstored = _outages_under_way(loaded.beat_at, now)
    stored = _stored_outages(loaded) if loaded.last_outage_end > _counted_until(loaded) else ()
    world = World(now, clock.CHANCE, loaded.round_trips, stored + unstored)
    if not any(owed.deadline <= now for owed in state.owed) or machine.missed_deadline(state, world) is None:
        return world

    # A player is about to be timed out. The outages are read again after `answered_until`, because a process
    # stores its outages first.
    processes = Process.objects.aggregate(answered=Min("answered_until", default=loaded.beat_at))
    known_until = min(processes["answered"], reachability.reached_until(loaded.beat_at))
    world = World(now, clock.CHANCE, loaded.round_trips, _stored_outages(loaded) + unstored)
    deadline = machine.missed_deadline(state, world)
    if deadline is not None and deadline > known_until:
        raise TooSoonToTell
    return world


def retry_until_judged(attempt: Callable[[], T]) -> T:
    """Repeats the attempt while it raises TooSoonToTell. After 1.5 s it refuses with a 503."""
    for _ in range(_WAITS):
        try:
            return attempt()
        except TooSoonToTell:
            if not _threads_that_may_wait.acquire(blocking=False):
                break
            time.sleep(_PAUSE_SECONDS)
            _threads_that_may_wait.release()
    raise unavailable("A deadline in this room has just passed and is being judged. Send this again.")


def _counted_until(loaded: Loaded) -> int:
    """Outages that ended by this time can be ignored: they were given back, or affect no current deadline."""
    state = loaded.state
    if state.edition == FIRST_EDITION:
        return state.changed_at
    # An outage that ended shortly before a short turn began still counts: the player needs time to reconnect.
    shortfall = max(0, TIME_TO_RECONNECT - state.settings.turn_seconds * SECOND)
    began = min(state.changed_at, *(owed.since for owed in state.owed))
    return max(state.resumed_at or 0, began - shortfall)


def _stored_outages(loaded: Loaded) -> tuple[Outage, ...]:
    return _merged(store.outages_after(loaded.state.id, _counted_until(loaded)))


def _merged(spans: Iterable[tuple[int, int]]) -> tuple[Outage, ...]:
    """Merges outages that are close together, since the pause before a client's retry is lost time too."""
    outages: list[Outage] = []
    for start, end in spans:
        if outages and start - outages[-1].end <= SHORTEST_OUTAGE_MS:
            outages[-1] = Outage(outages[-1].start, max(end, outages[-1].end))
        else:
            outages.append(Outage(start, end))
    return tuple(outages)


def _outages_under_way(beat_at: int, now: int) -> tuple[Outage, ...]:
    """Outages that are not stored yet, but that the next heartbeat will store."""
    starts = (beat_at if now - beat_at > SHORTEST_OUTAGE_MS else None, heartbeat.silent_since(now))
    return tuple(Outage(start, now) for start in starts if start)
