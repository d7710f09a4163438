"""Daphne from start to stop. Importing this installs the event loop, so only `serve` does."""

import asyncio
import gc
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

if sys.platform != "win32":
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import Server

from config.asgi import application
from config.server.protocols import LONGEST_FRAME, BoundedRequest, BoundedSocket, reactor
from games.runtime.tasks import spawn
from rooms.live import duties

_DRAIN_SECONDS = 10
_IDLE_CONNECTION_SECONDS = 180  # Longer than a proxy keeps one, so that the proxy is the one to close it.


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
        self._stopping = False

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
        finally:
            duties.ensure_started()
            self._port = reactor.adoptStreamPort(
                self._listener.fileno(), self._listener.family, self.http_factory
            )
            self._listener.close()
            _quieten_garbage_collector()
            self._on_ready()

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        # An event must not wait for the acknowledgement of the frame before it.
        protocol.transport.setTcpNoDelay(True)

    def _begin_stop(self) -> None:
        if not self._stopping:
            self._stopping = True
            spawn(self._drain())

    async def _drain(self) -> None:
        if port := getattr(self, "_port", None):
            port.stopListening()
        give_up_at = time.monotonic() + _DRAIN_SECONDS
        while self._has_work() and time.monotonic() < give_up_at:
            await duties.dismiss_sockets()
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.1)  # For the last replies to leave their buffers.
        await duties.stop()
        self.stop()

    def _has_work(self) -> bool:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return any(task and not task.done() for task in tasks)

    def kill_all_applications(self) -> None:
        """The drain has given them their time, and Daphne's own version fails on an idle connection."""


def _quieten_garbage_collector() -> None:
    # A full collection walks every socket's objects while guesses wait.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
