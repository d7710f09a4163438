"""Daphne from start to stop. Importing this installs the event loop, so only `serve` does."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

if sys.platform != "win32":
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import Server
from django.conf import settings

from config.asgi import application
from config.server.protocols import LONGEST_FRAME, BoundedRequest, BoundedSocket, reactor
from games.runtime.lanes import repeat
from games.runtime.tasks import spawn
from rooms.live import duties

_DRAIN_SECONDS = 10
# A request may be on its way down a connection that looks idle. The Caddyfile keeps one for 2 s at most.
_GRACE_SECONDS = 3 if settings.TRUSTED_PROXIES else 0.1
_IDLE_CONNECTION_SECONDS = 180  # Longer than a proxy keeps one, so that the proxy is the one to close it.

logger = logging.getLogger(__name__)


class Service(Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=["adopted in _prepare"],
            signal_handlers=False,
            websocket_timeout=-1,
            ping_interval=30,
            websocket_max_message_size=LONGEST_FRAME,
            websocket_max_frame_size=LONGEST_FRAME,
            ready_callable=self._prepare,
        )
        self.endpoints: list[str] = []
        self._listener = listener
        self._on_ready = on_ready
        self._port: Any = None
        self.stopping = False

    def _prepare(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self.http_factory.timeOut = _IDLE_CONNECTION_SECONDS
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: object) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        loop = asyncio.get_event_loop()
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(self._begin_stop))
        loop.call_soon(lambda: spawn(self._start()))

    async def _start(self) -> None:
        try:
            await duties.keep_pulse()
        except Exception as error:
            logger.warning("The first pulse failed, and will be tried again: %r", error)
        if self.stopping:
            return
        duties.ensure_started()
        listener = self._listener
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        listener.close()
        _shorten_pauses()
        self._on_ready()

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        # An event must not wait for the acknowledgement of the frame before it.
        protocol.transport.setTcpNoDelay(True)

    def timeout_checker(self) -> None:
        spawn(repeat(self._check_timeouts, pause=2))

    async def _check_timeouts(self) -> None:
        # Daphne's own version goes through thousands of sockets without letting a guess in.
        for place, protocol in enumerate(list(self.connections)):
            protocol.check_timeouts()
            if place % 100 == 99:
                await asyncio.sleep(0.01)

    def _begin_stop(self) -> None:
        if not self.stopping:
            self.stopping = True
            spawn(self._drain())

    async def _drain(self) -> None:
        began = time.monotonic()
        self._stop_listening()
        duties.stop_keeping_time()
        while (waited := time.monotonic() - began) < _DRAIN_SECONDS:
            if waited > _GRACE_SECONDS and not self._has_work():
                break
            await duties.dismiss_sockets()
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.1)  # For the last replies to leave their buffers.
        await duties.stop()
        self.stop()

    def _stop_listening(self) -> None:
        if self._port is None:
            return
        # Closing resets the connections that wait to be accepted, so take those first and leave no gap.
        self._port.numberAccepts = socket.SOMAXCONN
        self._port.doRead()
        with suppress(OSError):
            self._port.socket.shutdown(socket.SHUT_RD)
        self._port.stopListening()

    def _has_work(self) -> bool:
        # A request that is still arriving has no application yet, and one may outlive its client.
        return any(
            "disconnected" not in details
            or ((task := details.get("application_instance")) and not task.done())
            for details in self.connections.values()
        )

    def kill_all_applications(self) -> None:
        """The drain has given them their time, and Daphne's own version fails on an idle connection."""


def _shorten_pauses() -> None:
    # A guess takes the interpreter lock many times, and each could wait 5 ms behind a busy thread.
    sys.setswitchinterval(0.001)
    # A full collection walks every socket's objects while guesses wait.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
