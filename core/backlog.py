import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")
_BATCH = 500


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
