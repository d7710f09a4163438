"""The background jobs that act on rooms as time passes: deadlines, bots, outages and offers of a rematch."""

import asyncio

from core import clock
from core.lanes import UPKEEP, Lane
from core.outages.heartbeat import heartbeat
from rooms.actions import rematches, timer

SCAN_SECONDS = 0.1
OUTAGE_SCAN_SECONDS = 0.5
OFFER_SCAN_SECONDS = 1
_REST_SECONDS_PER_GAME, _LONGEST_REST_SECONDS = 0.02, 60
_LANE = Lane("deadlines", 1, timeout=None)

_outage_seen = clock.now()


async def apply_deadlines() -> None:
    # Paused while the proxy is down. Otherwise bots would play on with nobody able to see it, and each game
    # would get a new `play.resumed` event every minute.
    while not heartbeat.front_is_down and await _LANE.run(timer.apply_due_deadlines) == timer.BATCH:
        pass


async def announce_outages() -> None:
    global _outage_seen
    _outage_seen, woken = await _LANE.run(timer.wake_after_outages, _outage_seen)
    # Waking thousands of games may overload the process and cause another outage. The pause breaks that loop.
    await asyncio.sleep(min(woken * _REST_SECONDS_PER_GAME, _LONGEST_REST_SECONDS))


async def end_lapsed_offers() -> None:
    await UPKEEP.run(rematches.end_lapsed)
