"""Worker threads, in separate lanes so that slow work never queues ahead of a guess.

A thread uses one database connection at most, so the lanes also bound the pool.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

T = TypeVar("T")
DATABASE_DOWN = (OperationalError, InterfaceError)
ANSWER_WITHIN_SECONDS = 4.0

logger = logging.getLogger(__name__)


class Lane:
    def __init__(self, name: str, threads: int, patience: float | None = ANSWER_WITHIN_SECONDS) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._patience = patience

    async def run(self, work: Callable[..., T], *args: object) -> T:
        """Raises TimeoutError when the lane's patience ends. Work that has begun then still finishes."""
        async with asyncio.timeout(self._patience):
            return await asyncio.get_running_loop().run_in_executor(self._executor, work, *args)

    async def query(self, work: Callable[..., T], *args: object) -> T:
        """For database work outside a request. It must be safe to run twice."""
        return await self.run(_on_held_connection, work, *args)


def _on_held_connection(work: Callable[..., T], *args: object) -> T:
    # Holding a connection saves the pool's health check on every guess, but it may have died since.
    was_held = connection.connection is not None
    try:
        return work(*args)
    except DATABASE_DOWN:
        connection.close()
        if not was_held:
            raise
        if pool := getattr(connection, "pool", None):
            pool.drain()
    return _on_held_connection(work, *args)


async def repeat(step: Callable[[], Awaitable[None]], pause: float) -> None:
    """Runs a background duty for ever. An outage is logged once, not at every try."""
    failing = False
    while True:
        try:
            await step()
            failing = False
        except (*DATABASE_DOWN, TimeoutError) as error:
            if not failing:
                logger.warning("%s cannot reach the database: %r", step.__qualname__, error)
            failing = True
        except Exception:
            logger.exception("%s failed", step.__qualname__)
        await asyncio.sleep(pause)


REQUESTS = Lane("requests", settings.THREADS)
SOCKETS = Lane("sockets", settings.THREADS)
PAGES = Lane("pages", settings.THREADS, patience=None)
REVIEWS = Lane("reviews", 2, patience=30)
UPKEEP = Lane("upkeep", 1, patience=None)
DEADLINES = Lane("deadlines", 1, patience=None)
PULSE = Lane("pulse", 1, patience=None)
