"""What a serving process does with nobody asking."""

import asyncio
from contextlib import suppress

from django.conf import settings

from games.api.problems import unavailable
from games.runtime import arrivals, clock
from games.runtime.bus import bus
from games.runtime.lanes import DATABASE_DOWN, DEADLINES, PULSE, repeat
from games.runtime.tasks import spawn
from mastermind.instants import SECOND
from rooms import metrics
from rooms.actions import presence, pulse, timer
from rooms.live.hub import hub
from rooms.outages import BEAT_SECONDS

TIMER_SECONDS = 0.1
SWEEP_SECONDS = 3
_DEAF_SWEEP_SECONDS = 0.25
_TURN_SECONDS = 1
_BATCH_SECONDS = 0.1

_tasks: list[asyncio.Task[None]] = []
_timekeepers: list[asyncio.Task[None]] = []


def ensure_started() -> None:
    if _tasks:
        return
    metrics.SOCKETS.set_function(lambda: len(hub.sockets))
    duties = (
        bus.serve(hub.hear),
        repeat(hub.sweep, SWEEP_SECONDS),
        repeat(stand_in_for_redis, _DEAF_SWEEP_SECONDS),
        repeat(hub.take_turns, _TURN_SECONDS),
        *(
            repeat(backlog.work_off, _BATCH_SECONDS)
            for backlog in (hub.round_trips, hub.departures, hub.rechecks)
        ),
    )
    _timekeepers.extend(map(spawn, (repeat(keep_pulse, BEAT_SECONDS), repeat(keep_deadlines, TIMER_SECONDS))))
    _tasks.extend([*_timekeepers, *map(spawn, duties)])


def stop_keeping_time() -> None:
    """A process that lets nobody in must not say that the service is up, nor hold anyone to a deadline."""
    for task in _timekeepers:
        task.cancel()


async def dismiss_sockets() -> None:
    for socket in list(hub.sockets):
        await socket.dismiss(unavailable("This process is stopping. Reconnect, and resume with `after`."))


async def stop() -> None:
    for task in _tasks:
        task.cancel()
    await asyncio.gather(*_tasks, return_exceptions=True)
    with suppress(*DATABASE_DOWN):
        await PULSE.query(presence.end_lease, hub.process_id)


async def keep_pulse() -> None:
    await PULSE.query(presence.renew_lease, hub.process_id, arrivals.answered_until())
    await PULSE.query(pulse.beat)


async def stand_in_for_redis() -> None:
    """Clocks run while an event waits for the next sweep, so without Redis busy rooms get far more."""
    if settings.REDIS_URL and bus.is_deaf:
        await hub.sweep_changed_since(clock.now() - SWEEP_SECONDS * SECOND)


async def keep_deadlines() -> None:
    while await DEADLINES.query(timer.attend_due_rooms) == timer.BATCH:
        pass
