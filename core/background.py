"""The background jobs of a serving process, and the hooks for its start and stop. Apps register both."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from core.bus import bus
from core.database.connections import DATABASE_DOWN
from core.hooks import Hook

T = TypeVar("T")
_STOP_TIMEOUT_SECONDS = 2
_BATCH = 500

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    """`step` runs again and again on the event loop, with `pause` seconds between."""

    step: Callable[[], Awaitable[None]]
    pause: float
    only_while_listening: bool = False  # If so, it ends as a clean stop begins, not as it ends.


JOBS: list[Job] = []
before_serving: Hook[[], Awaitable[None]] = Hook()
on_stop_listening: Hook[[], None] = Hook()
after_serving: Hook[[], Awaitable[None]] = Hook()

_spawned: set[asyncio.Task[None]] = set()
_tasks: list[asyncio.Task[None]] = []
_listening_tasks: list[asyncio.Task[None]] = []


def ensure_started() -> None:
    if _tasks:
        return
    _tasks.append(spawn(bus.serve()))
    for job in JOBS:
        _tasks.append(task := spawn(repeat(job.step, job.pause)))
        if job.only_while_listening:
            _listening_tasks.append(task)


def stop_listening() -> None:
    for task in _listening_tasks:
        task.cancel()
    on_stop_listening.run()


async def stop() -> None:
    for task in _tasks:
        task.cancel()
    await asyncio.gather(*_tasks, return_exceptions=True)
    with suppress(*DATABASE_DOWN, TimeoutError):
        await asyncio.wait_for(asyncio.gather(*after_serving.run()), _STOP_TIMEOUT_SECONDS)


async def repeat(step: Callable[[], Awaitable[None]], pause: float) -> None:
    """Runs a step for ever. While the database is down, only the first failure is logged."""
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


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Starts a task and holds on to it, since the event loop alone would let it be collected."""
    task = asyncio.create_task(work)
    _spawned.add(task)
    task.add_done_callback(_spawned.discard)
    return task


def attempt(work: Coroutine[Any, Any, None]) -> None:
    """Starts a task that may fail quietly while the database is down, because a periodic job will redo it."""

    async def logged() -> None:
        try:
            await work
        except (*DATABASE_DOWN, TimeoutError):
            pass
        except Exception:
            logger.exception("%r failed", work)

    spawn(logged())


class Backlog(Generic[T]):
    """Work that no reply waits for, done in batches by a job. A batch that fails is kept for the next try.

    An item waits at least `delay` seconds. Once `most` are waiting, new ones are dropped.
    """

    def __init__(
        self, do: Callable[[list[T]], Awaitable[None]], most: int | None = None, delay: float = 0
    ) -> None:
        self._delay = delay
        self._do = do
        self._most = most
        self._items: list[T] = []
        self._has_items = asyncio.Event()

    def add(self, item: T) -> None:
        if self._most is None or len(self._items) < self._most:
            self._items.append(item)
            self._has_items.set()

    async def work_off(self) -> None:
        await self._has_items.wait()
        due = len(self._items)
        await asyncio.sleep(self._delay)
        while batch := self._items[: min(due, _BATCH)]:
            await self._do(batch)
            del self._items[: len(batch)]
            due -= len(batch)
        if not self._items:
            self._has_items.clear()
