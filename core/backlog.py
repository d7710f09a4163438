import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")
_BATCH = 500


class Backlog(Generic[T]):
    """Chores that no reply waits for, done in batches. A batch that fails is kept for the next try.

    None is done sooner than `delay` seconds after it was added.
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
        ripe = len(self._items)
        await asyncio.sleep(self._delay)
        while batch := self._items[: min(ripe, _BATCH)]:
            await self._do(batch)
            del self._items[: len(batch)]
            ripe -= len(batch)
        if not self._items:
            self._has_items.clear()
