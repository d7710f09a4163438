"""The jobs that pair the queue, review rated boards, and keep the list and refunds up to date.

Work that this process has stored rings for its job at once. An idle job also looks every few seconds, for
work that a process left behind when it ended.
"""

import asyncio
from contextlib import suppress

from core.bus import Notice
from core.lanes import UPKEEP
from games.reviews.lane import REVIEWS
from rooms.rated.actions import queue, ranking, refunds, skill

PAIRING_SECONDS = 0.25
REVIEW_PAUSE_SECONDS = 0.05
UPKEEP_SECONDS = _IDLE_SECONDS = 3


class Bell:
    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self, _: Notice) -> None:
        self._rung.set()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_SECONDS):
                await self._rung.wait()
        self._rung.clear()


QUEUED, RATED = Bell(), Bell()


async def pair_players() -> None:
    while (done := await UPKEEP.run(queue.pair_waiting)).is_behind:
        pass
    if not done.anyone_waits:
        await QUEUED.wait()


async def review_boards() -> None:
    while not REVIEWS.requests:
        if not await REVIEWS.run(skill.review_next):
            await RATED.wait()


async def keep_up() -> None:
    for chore in (refunds.refund_some, ranking.drop_lapsed):
        while await UPKEEP.run(chore):
            pass
