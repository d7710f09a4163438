"""Notices of what was just committed, for the processes that hold sockets.

A notice is a hint and may be lost: sockets also check the database. So publishing never fails and never
waits. Listeners in this process hear at once; others hear through the channel layer, in batches.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID, uuid4

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

Notice = dict[str, Any]
_EVERYONE = "notices.v2"
_SEND_WITHIN_SECONDS = 2
_RETRY_SECONDS = 1
_ECHO_SECONDS = 0.5
_DOWN_AFTER_SECONDS = 1.5

logger = logging.getLogger(__name__)


class Bus:
    def __init__(self) -> None:
        self.process_id = uuid4()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._outbox: dict[str, list[Notice]] = {}
        self._has_post = asyncio.Event()
        self._listeners: dict[str, Callable[[Notice], None]] = {}
        self._failing = False
        self._heard_at = 0.0

    @property
    def is_down(self) -> bool:
        """The layer never says that it has lost Redis, so each process listens for its own echo."""
        return time.monotonic() - self._heard_at > _DOWN_AFTER_SECONDS

    def publish(self, notice: Notice, to: Iterable[UUID] | None = None, here: Notice | None = None) -> None:
        """Tells this process and those in `to`, or all. Call it after the commit, from any thread.

        A notice holds JSON's own types alone. `here` adds fields of any type, which never leave this process.
        """
        groups = [_EVERYONE] if to is None else [_group_of(other) for other in to if other != self.process_id]
        if self._loop:
            self._loop.call_soon_threadsafe(self._post, notice, groups, here)
            return
        for group in groups:
            async_to_sync(self._send)(group, [notice])

    def listen(self, kind: str, listener: Callable[[Notice], None]) -> None:
        """Has each notice of this kind passed to the listener, on the event loop."""
        self._listeners[kind] = listener

    async def serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        try:
            await asyncio.gather(self._forward(), self._receive(), self._call_for_echo())
        finally:
            self._loop = None

    def _post(self, notice: Notice, groups: list[str], here: Notice | None) -> None:
        self._hear(notice | here if here else notice)
        for group in groups:
            self._outbox.setdefault(group, []).append(notice)
            self._has_post.set()

    async def _forward(self) -> None:
        while await self._has_post.wait():
            self._has_post.clear()
            batches, self._outbox = self._outbox, {}
            await asyncio.gather(*(self._send(group, notices) for group, notices in batches.items()))

    async def _call_for_echo(self) -> None:
        while True:
            await asyncio.sleep(_ECHO_SECONDS)
            await self._send(_group_of(self.process_id), [])

    async def _send(self, group: str, notices: list[Notice]) -> None:
        try:
            async with asyncio.timeout(_SEND_WITHIN_SECONDS):
                message = {"type": "notices", "from": self.process_id.hex, "all": notices}
                await _layer().group_send(group, message)
            self._failing = False
        except Exception as error:
            self._note_failure(error)

    def _hear(self, notice: Notice) -> None:
        if listener := self._listeners.get(notice["kind"]):
            listener(notice)

    async def _receive(self) -> None:
        while True:
            if self._failing:
                # The layer keeps a queue for every subscription that fails, so wait until sending works.
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            try:
                channel = await _layer().new_channel()
                for group in (_EVERYONE, _group_of(self.process_id)):
                    await _layer().group_add(group, channel)
                while True:
                    message = await _layer().receive(channel)
                    self._heard_at = time.monotonic()
                    for notice in message["all"] if message["from"] != self.process_id.hex else ():
                        self._hear(notice)
            except Exception as error:
                self._note_failure(error)

    def _note_failure(self, error: Exception) -> None:
        if not self._failing:
            logger.warning("The channel layer is down, so other processes will hear late: %r", error)
        self._failing = True


def _group_of(process_id: UUID) -> str:
    return f"{_EVERYONE}.{process_id.hex}"


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None
    return layer


bus = Bus()
