"""Notices of what was just committed, for every process that holds sockets.

A notice is a hint and may be lost: sockets also check the database. So publishing never fails and never
waits. Listeners in this process hear at once; others hear through the channel layer, in batches.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

Notice = dict[str, Any]
_GROUP = "notices.v1"
_SEND_WITHIN_SECONDS = 2
_RETRY_SECONDS = 1
_ECHO_SECONDS = 0.5
_DEAF_AFTER_SECONDS = 1.5

logger = logging.getLogger(__name__)


class Bus:
    def __init__(self) -> None:
        self._origin = uuid4().hex
        self._deliver: Callable[[Notice], object] | None = None
        self._failing = False
        self._heard_at = 0.0

    @property
    def is_deaf(self) -> bool:
        """The layer never says that it has lost Redis, so each process listens for its own echo."""
        return time.monotonic() - self._heard_at > _DEAF_AFTER_SECONDS

    def publish(self, notice: Notice) -> None:
        """Call it after the commit, from any thread."""
        if self._deliver:
            self._deliver(notice)
        else:
            async_to_sync(self._send)([notice])

    async def serve(self, listener: Callable[[Notice], None]) -> None:
        loop = asyncio.get_running_loop()
        outbox: asyncio.Queue[Notice] = asyncio.Queue()

        def deliver(notice: Notice) -> None:
            listener(notice)
            outbox.put_nowait(notice)

        self._deliver = lambda notice: loop.call_soon_threadsafe(deliver, notice)
        try:
            await asyncio.gather(self._forward(outbox), self._listen(listener), self._call_for_echo())
        finally:
            self._deliver = None

    async def _forward(self, outbox: asyncio.Queue[Notice]) -> None:
        while True:
            batch = [await outbox.get()]
            batch += (outbox.get_nowait() for _ in range(outbox.qsize()))
            await self._send(batch)

    async def _call_for_echo(self) -> None:
        while True:
            await asyncio.sleep(_ECHO_SECONDS)
            await self._send([])

    async def _send(self, notices: list[Notice]) -> None:
        try:
            async with asyncio.timeout(_SEND_WITHIN_SECONDS):
                await _layer().group_send(_GROUP, {"type": "notices", "from": self._origin, "all": notices})
            self._failing = False
        except Exception as error:
            self._note_failure(error)

    async def _listen(self, listener: Callable[[Notice], None]) -> None:
        while True:
            if self._failing:
                # The layer keeps a queue for every subscription that fails, so wait until sending works.
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            try:
                channel = await _layer().new_channel()
                await _layer().group_add(_GROUP, channel)
                while True:
                    message = await _layer().receive(channel)
                    self._heard_at = time.monotonic()
                    for notice in message["all"] if message["from"] != self._origin else ():
                        listener(notice)
            except Exception as error:
                self._note_failure(error)

    def _note_failure(self, error: Exception) -> None:
        if not self._failing:
            logger.warning("The channel layer is down, so other processes will hear late: %r", error)
        self._failing = True


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None
    return layer


bus = Bus()
