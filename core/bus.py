"""Tells the processes that hold sockets what was just committed, in messages called notices.

A notice may be lost, since those processes also poll the database. So publishing never fails and never waits.
Listeners in this process get a notice at once, and other processes get it through Redis, in batches.
To learn whether its subscription works, each process keeps sending itself an empty batch, called an echo.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

Notice = dict[str, Any]
_EVERYONE = "notices.v2"
_TIMEOUT_SECONDS = 2
_RETRY_SECONDS = 1
_ECHO_SECONDS = 0.5
_DOWN_AFTER_SECONDS = 1.5
_MOST_MISSED_ECHOES = 4

logger = logging.getLogger(__name__)


class Bus:
    def __init__(self) -> None:
        self.process_id = uuid4()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._outbox: dict[str, list[Notice]] = {}
        self._has_outgoing = asyncio.Event()
        self._listeners: dict[str, Callable[[Notice], None]] = {}
        self._heard_at = 0.0
        self._missed_echoes = 0
        self.is_failing = False  # True from a failure to send or receive, until an echo comes back.

    @property
    def is_down(self) -> bool:
        """Whether notices from other processes may be getting lost, as not even an echo has come lately."""
        return time.monotonic() - self._heard_at > _DOWN_AFTER_SECONDS

    def publish(self, notice: Notice, to: Iterable[UUID] | None = None, here: Notice | None = None) -> None:
        """Tells this process and those in `to`, or all. Call it after the commit, from any thread.

        A notice must be plain JSON data. `here` adds fields of any type, for this process's listener only.
        """
        groups = [_EVERYONE] if to is None else [_group_of(other) for other in to if other != self.process_id]
        if self._loop:
            self._loop.call_soon_threadsafe(self._dispatch, notice, groups, here)
            return
        for group in groups:
            async_to_sync(self._send)(group, [notice])

    def listen(self, kind: str, listener: Callable[[Notice], None]) -> None:
        """Sets the function that is called, on the event loop, with each notice of this kind."""
        self._listeners[kind] = listener

    async def serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        try:
            await asyncio.gather(self._forward(), self._stay_subscribed())
        finally:
            self._loop = None

    def _dispatch(self, notice: Notice, groups: list[str], here: Notice | None) -> None:
        self._deliver(notice | here if here else notice)
        for group in groups:
            self._outbox.setdefault(group, []).append(notice)
            self._has_outgoing.set()

    async def _forward(self) -> None:
        while await self._has_outgoing.wait():
            self._has_outgoing.clear()
            batches, self._outbox = self._outbox, {}
            await asyncio.gather(*(self._send(group, notices) for group, notices in batches.items()))

    async def _send(self, group: str, notices: list[Notice]) -> None:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                message = {"type": "notices", "from": self.process_id.hex, "all": notices}
                await _layer().group_send(group, message)
        except Exception as error:
            self._note_failure(error)

    def _deliver(self, notice: Notice) -> None:
        if listener := self._listeners.get(notice["kind"]):
            listener(notice)

    async def _stay_subscribed(self) -> None:
        """Reconnects after any failure, which channels-redis would not do for a connection gone silent."""
        while True:
            try:
                channel = await self._subscribe()
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._receive(channel))
                    tasks.create_task(self._send_echoes())
            except* Exception as failures:
                self._note_failure(failures.exceptions[0])
            with suppress(Exception):  # Whatever fails to close now is tried again after the next failure.
                await asyncio.wait_for(_layer().flush(), _TIMEOUT_SECONDS)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _subscribe(self) -> str:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            channel: str = await _layer().new_channel()
            for group in (_EVERYONE, _group_of(self.process_id)):
                await _layer().group_add(group, channel)
        return channel

    async def _receive(self, channel: str) -> None:
        while True:
            message = await _layer().receive(channel)
            self._heard_at, self._missed_echoes = time.monotonic(), 0
            if message["from"] != self.process_id.hex:
                for notice in message["all"]:
                    self._deliver(notice)
            elif self.is_failing:
                self.is_failing = False
                logger.warning("The channel layer is back.")

    async def _send_echoes(self) -> None:
        # Counts missed echoes, not seconds, so that a stall of this process is not blamed on Redis.
        self._missed_echoes = 0
        while self._missed_echoes < _MOST_MISSED_ECHOES:
            self._missed_echoes += 1
            await self._send(_group_of(self.process_id), [])
            await asyncio.sleep(_ECHO_SECONDS)
        raise TimeoutError("The subscription has gone silent.")

    def _note_failure(self, error: Exception) -> None:
        if not self.is_failing:
            logger.warning("The channel layer is down, so other processes will hear late: %r", error)
        self.is_failing = True


def _group_of(process_id: UUID) -> str:
    return f"{_EVERYONE}.{process_id.hex}"


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None
    return layer


bus = Bus()
