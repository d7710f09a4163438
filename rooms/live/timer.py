"""The job that applies deadlines and moves bots."""

import asyncio

from core import clock
from core.lanes import Lane
from core.outages.heartbeat import heartbeat
from rooms.actions import timer

SCAN_SECONDS = 0.1
OUTAGE_SCAN_SECONDS = 0.5
_REST_SECONDS_PER_GAME, _LONGEST_REST_SECONDS = 0.02, 60
_LANE = Lane("deadlines", 1, timeout=None)

_outage_seen = clock.now()


async def keep_deadlines() -> None:
    # Bots would move unseen, and each game would be told of the same outage once a minute.
    while not heartbeat.front_is_down and await _LANE.run(timer.apply_due_deadlines) == timer.BATCH:
        pass


async def announce_outages() -> None:
    global _outage_seen
    _outage_seen, woken = await _LANE.run(timer.wake_after_outages, _outage_seen)
    # Waking thousands of games is itself a load, which must not cause outage after outage.
    await asyncio.sleep(min(woken * _REST_SECONDS_PER_GAME, _LONGEST_REST_SECONDS))
