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
from functools import partial
from typing import Any

if sys.platform != "win32":
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import Server
from django.conf import settings
from django.urls import get_resolver
from twisted.internet.task import LoopingCall

from core import background
from core.background import spawn
from core.outages.front import PROXY_QUERY
from core.refusals import unavailable
from core.server.application import application
from core.server.http import BoundedRequest
from core.server.transports import reactor, slow_readers
from core.server.websocket import LONGEST_FRAME, BoundedSocket
from core.sockets.consumer import UNSENT_BYTES, open_sockets

# Twisted would take a whole crowd in at once, and each turn of the loop would then last seconds.
_ACCEPTS_PER_TURN = 4
_DRAIN_SECONDS = 10
# A request may be on its way down a connection that looks idle. The Caddyfile keeps one for 2 s at most.
_GRACE_SECONDS = 3 if settings.TRUSTED_PROXIES else 0.1
# The proxy picks a process and then connects to it, so one that was just picked must go on listening.
_LAST_CALL_SECONDS = 0.5 if settings.TRUSTED_PROXIES else 0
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
        BoundedSocket.adopt_options(self.ws_factory)
        self.http_factory.log = lambda request: None  # Twisted would format a line that goes nowhere.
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
        get_resolver().check()  # Loads every view now, rather than under the first request.
        try:
            await asyncio.gather(*background.before_serving.run())
        except Exception as error:
            logger.warning("The first heartbeat failed, and will be tried again: %r", error)
        if self.stopping:
            return
        background.ensure_started()
        LoopingCall(slow_readers.check).start(1)
        listener = self._listener
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        self._accept = self._port.doRead
        self._port.doRead = partial(self._accept_at_most, _ACCEPTS_PER_TURN)
        listener.close()
        _shorten_pauses()
        self._on_ready()

    def _accept_at_most(self, count: int) -> None:
        self._port.numberAccepts = count
        self._accept()
        if self._port.numberAccepts > count:
            # More are waiting, so the loop will not rest by itself, and the threads need the interpreter too.
            time.sleep(0.001)

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        # An event must not wait for the acknowledgement of the frame before it.
        protocol.transport.setTcpNoDelay(True)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope[UNSENT_BYTES] = protocol.unsent_bytes
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            protocol.send_text(message["text"])
        elif self.stopping and getattr(protocol, "uri", None) == b"/healthz?" + PROXY_QUERY:
            # The proxy tries another process only if it gets no reply at all.
            protocol.loseConnection()
        else:
            await super().handle_reply(protocol, message)

    def _begin_stop(self) -> None:
        if not self.stopping:
            self.stopping = True
            spawn(self._drain())

    async def _drain(self) -> None:
        began = time.monotonic()
        await asyncio.sleep(_LAST_CALL_SECONDS)
        self._stop_listening()
        background.stop_listening()
        while (waited := time.monotonic() - began) < _DRAIN_SECONDS:
            if waited > _GRACE_SECONDS and not self._has_work():
                break
            for consumer in list(open_sockets):
                await consumer.dismiss(
                    unavailable("This process is stopping. Reconnect, and resume with `after`.")
                )
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.1)  # For the last replies to leave their buffers.
        await background.stop()
        self.stop()

    def _stop_listening(self) -> None:
        if self._port is None:
            return
        # Closing resets the connections that wait to be accepted, so take those first and leave no gap.
        self._accept_at_most(socket.SOMAXCONN)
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
