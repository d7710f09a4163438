"""The jobs that pair the queue, review rated boards, and keep the list and refunds up to date."""

import asyncio
from contextlib import suppress

from core.bus import Notice
from core.lanes import UPKEEP
from games.reviews.lane import REVIEWS
from rooms.rated.actions import queue, ranking, refunds, skill

PAIRING_SECONDS = 0.25
REVIEW_PAUSE_SECONDS = 0.05
UPKEEP_SECONDS = _IDLE_SECONDS = 3


class Wakeup:
    """Wakes a job when this process stores work for it, so it need not wait for the next poll.

    The job still polls every few seconds, to find work that another process left unfinished.
    """

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def wake(self, _: Notice) -> None:
        self._event.set()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_SECONDS):
                await self._event.wait()
        self._event.clear()


ticket_added, game_rated = Wakeup(), Wakeup()


async def pair_players() -> None:
    while (done := await UPKEEP.run(queue.pair_waiting)).is_behind:
        pass
    if not done.anyone_waits:
        await ticket_added.wait()


async def review_boards() -> None:
    while not REVIEWS.requests:  # Reviews that a player is waiting for go first.
        if not await REVIEWS.run(skill.review_next):
            await game_rated.wait()


async def do_upkeep() -> None:
    for chore in (refunds.refund_some, ranking.drop_lapsed):
        while await UPKEEP.run(chore):
            pass
