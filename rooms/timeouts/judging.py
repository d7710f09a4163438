"""The world in which a room's rules run: its outages, and whether a deadline may be judged yet."""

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

# Late commands must not be able to tie up every thread.
_waiting_room = threading.Semaphore(max(1, settings.THREADS // 2))


class TooSoonToTell(Exception):
    """A deadline has passed, but a step that was sent before it may be held by a process, or by the front."""


def world_of(loaded: Loaded, now: int) -> World:
    """The world for a change at this time. It raises TooSoonToTell rather than allow a doubtful timeout."""
    state = loaded.state
    if loaded.beat_at is None or state.status not in IN_PLAY:
        return World(now, clock.CHANCE, loaded.round_trips)
    unstored = _outages_under_way(loaded.beat_at, now)
    stored = _stored_outages(loaded) if loaded.last_outage_end > _counted_until(loaded) else ()
    world = World(now, clock.CHANCE, loaded.round_trips, stored + unstored)
    if not any(owed.deadline <= now for owed in state.owed) or machine.missed_deadline(state, world) is None:
        return world

    marks = Process.objects.aggregate(answered=Min("answered_until", default=loaded.beat_at))
    known_until = min(marks["answered"], reachability.reached_until(loaded.beat_at))
    world = World(now, clock.CHANCE, loaded.round_trips, _stored_outages(loaded) + unstored)
    deadline = machine.missed_deadline(state, world)
    if deadline is not None and deadline > known_until:
        raise TooSoonToTell
    return world


def once_certain(attempt: Callable[[], T]) -> T:
    """Tries a command until the deadline that has just passed in its room can be judged."""
    for _ in range(_WAITS):
        try:
            return attempt()
        except TooSoonToTell:
            if not _waiting_room.acquire(blocking=False):
                break
            time.sleep(_PAUSE_SECONDS)
            _waiting_room.release()
    raise unavailable("A deadline in this room has just passed and is being judged. Send this again.")


def _counted_until(loaded: Loaded) -> int:
    """Outages that ended by then have been given back, or cannot move a deadline that stands."""
    state = loaded.state
    if state.edition == FIRST_EDITION:
        return state.changed_at
    # A short turn that begins just after an outage still leaves the time to reconnect.
    shortfall = max(0, TIME_TO_RECONNECT - state.settings.turn_seconds * SECOND)
    began = min(state.changed_at, *(owed.since for owed in state.owed))
    return max(state.resumed_at or 0, loaded.created_at, began - shortfall)


def _stored_outages(loaded: Loaded) -> tuple[Outage, ...]:
    return _joined(store.outages_after(loaded.state.id, _counted_until(loaded)))


def _joined(spans: Iterable[tuple[int, int]]) -> tuple[Outage, ...]:
    """Failures that follow closely are one outage: the pause before a retry is lost time too."""
    outages: list[Outage] = []
    for start, end in spans:
        if outages and start - outages[-1].end <= SHORTEST_OUTAGE_MS:
            outages[-1] = Outage(outages[-1].start, max(end, outages[-1].end))
        else:
            outages.append(Outage(start, end))
    return tuple(outages)


def _outages_under_way(beat_at: int, now: int) -> tuple[Outage, ...]:
    """What the next heartbeat will store."""
    starts = (beat_at if now - beat_at > SHORTEST_OUTAGE_MS else None, heartbeat.silent_since(now))
    return tuple(Outage(start, now) for start in starts if start)
