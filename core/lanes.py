"""Worker threads, in separate lanes so that one kind of work never queues behind another.

Each thread keeps one database connection, so the lanes also bound those.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

from core import database
from core.callers import Callers
from core.queues import Queues

T = TypeVar("T")
ANSWER_WITHIN_SECONDS = 4.0
_MOST_WAITING = 200
_IDLE_SECONDS = 0.1
_GRACE_SECONDS = 0.5


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes
    chunks: Iterator[bytes] | None = None  # In place of `content`. Making each is work for a thread.


Respond = Callable[[int | None], Reply]  # Takes the time of the request's arrival, where a lane notes it.


@dataclass(slots=True)
class _Job:
    work: Callable[..., Any]
    args: tuple[object, ...]
    result: asyncio.Future[Any]
    queued_at: float
    timer: asyncio.TimerHandle | None = None
    has_begun: bool = False


class Lane:
    """Threads for one kind of work.

    A job times out after `timeout` seconds, or after `longest_wait` if the lane is moving meanwhile. Only
    `concurrency` of one caller's jobs are in the lane at once, so a flood delays its sender alone.
    """

    def __init__(
        self,
        name: str,
        threads: int,
        timeout: float | None = ANSWER_WITHIN_SECONDS,
        longest_wait: float = 0,
        concurrency: int = 4,
    ) -> None:
        self._timeout = timeout
        self._longest_wait = max(longest_wait, timeout or 0)
        self._callers = Queues(concurrency, _MOST_WAITING)
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._moved_at = 0.0
        # Daemons, so that one which waits on a frozen database cannot keep the process from ending.
        self._unstarted = [
            threading.Thread(target=self._work, name=f"{name}-{n}", daemon=True) for n in range(threads)
        ]

    async def run(self, work: Callable[..., T], *args: object) -> T:
        """Runs work in a thread, or raises TimeoutError. Work that has begun then still finishes."""
        while self._unstarted:
            self._unstarted.pop().start()
        loop = asyncio.get_running_loop()
        result: asyncio.Future[T] = loop.create_future()
        job = _Job(work, args, result, time.monotonic())
        if self._timeout:
            job.timer = loop.call_later(self._timeout, self._check_timeout, job)
        self._jobs.put(job)
        try:
            return await result
        finally:
            if job.timer:
                job.timer.cancel()

    async def serve_player(
        self, callers: Callers, token: str, path: Mapping[str, Any], respond: Respond
    ) -> Reply:
        """Answers a request in the turn of its token's player, or raises UnknownToken."""
        return await self.serve(await callers.player_of(token, REQUESTS.run), path, respond)

    async def serve(self, caller: str, path: Mapping[str, Any], respond: Respond) -> Reply:
        """Answers a request. `caller` is a player's id or an address, and `path` the route's parameters."""
        async with self.turn_of(caller):
            return await self.run(respond, None)

    def turn_of(self, caller: str) -> AbstractAsyncContextManager[None]:
        return self._callers.turn(caller)

    def _check_timeout(self, job: _Job) -> None:
        # Under overload each job begins just before its time is up. With no grace, all would run and fail.
        now = time.monotonic()
        allowed = self._longest_wait + (_GRACE_SECONDS if job.has_begun else 0)
        if now - self._moved_at < _GRACE_SECONDS and now - job.queued_at < allowed:
            job.timer = job.result.get_loop().call_later(_GRACE_SECONDS / 2, self._check_timeout, job)
        else:
            _settle(job.result, None, TimeoutError())

    def _work(self) -> None:
        connection, idle_since = connections[DEFAULT_DB_ALIAS], 0.0
        while True:
            job = self._jobs.get()
            if job.result.done():
                continue
            job.has_begun = True
            outcome: tuple[object, Exception | None]
            try:
                if time.monotonic() - idle_since > _IDLE_SECONDS:
                    database.close_if_hung_up()
                outcome = job.work(*job.args), None
            except Exception as error:
                outcome = None, error
            if connection.errors_occurred:
                # The next connection may reach the server that took over.
                with suppress(*database.DATABASE_DOWN):
                    connection.close()
            idle_since = self._moved_at = time.monotonic()
            with suppress(RuntimeError):  # The loop has closed.
                job.result.get_loop().call_soon_threadsafe(_settle, job.result, *outcome)


def _settle(result: asyncio.Future[Any], value: object, error: Exception | None) -> None:
    if result.done():
        return
    if error is None:
        result.set_result(value)
    else:
        result.set_exception(error)


REQUESTS = Lane("requests", settings.THREADS)
# Whatever may be long: lists and logs.
HISTORY = Lane("history", 1, concurrency=1)
# Exports and erasures, a small part at a time, so that they take turns.
BULK = Lane("bulk", 1, timeout=30, concurrency=1)
PAGES = Lane("pages", max(1, settings.THREADS // 2), timeout=None)
UPKEEP = Lane("upkeep", 1, timeout=None)
