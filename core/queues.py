"""Taking turns by key, on the event loop."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from mastermind.refusal import Refusal


@dataclass(slots=True)
class _Queue:
    running: int = 0
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class Queues:
    """A semaphore for each key: `concurrency` holders at once, and up to `longest` waiting in order."""

    def __init__(self, concurrency: int, longest: int | None = None) -> None:
        self._concurrency = concurrency
        self._longest = longest
        self._queues: dict[str, _Queue] = {}

    @asynccontextmanager
    async def turn(self, key: str, timeout_seconds: float | None = None) -> AsyncIterator[None]:
        """Holds a turn for a block. If the block times out, so do all who wait under this key."""
        await self.enter(key, timeout_seconds)
        try:
            yield
        except TimeoutError:
            self.time_out(key)
            raise
        finally:
            self.leave(key)

    async def enter(self, key: str, timeout_seconds: float | None = None) -> None:
        queue = self._queues.get(key) or self._queues.setdefault(key, _Queue())
        if queue.running < self._concurrency:
            queue.running += 1
            return
        if len(queue.waiting) == self._longest:
            raise Refusal("rate_limited", "Too many of your requests are waiting at once.", retry_after=1)
        queue.waiting.append(turn := asyncio.get_running_loop().create_future())
        async with asyncio.timeout(timeout_seconds):
            try:
                await turn
            except asyncio.CancelledError:
                if not turn.cancelled() and turn.exception() is None:
                    self.leave(key)  # Cancelled just after being given the turn, so pass it on.
                raise

    def leave(self, key: str) -> None:
        queue = self._queues[key]
        while queue.waiting:
            if not (turn := queue.waiting.popleft()).done():
                turn.set_result(None)
                return
        queue.running -= 1
        if not queue.running:
            del self._queues[key]

    def time_out(self, key: str) -> None:
        """Fails everyone who waits under this key, since the holder ahead of them is stuck."""
        waiting = self._queues[key].waiting
        while waiting:
            if not (turn := waiting.popleft()).done():
                turn.set_exception(TimeoutError())
