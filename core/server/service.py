"""Runs Daphne, and stops it cleanly. Importing this installs the event loop, so only `serve` imports it."""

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

from core import background
from core.background import spawn
from core.outages.front import PROXY_QUERY
from core.refusals import unavailable
from core.server.application import application
from core.server.http import BoundedRequest
from core.server.transports import LINGER_SECONDS, reactor, slow_readers
from core.server.websocket import LONGEST_FRAME, BoundedSocket
from core.sockets.consumer import UNSENT_BYTES, open_sockets

# Twisted would take a whole crowd in at once, and each turn of the loop would then last seconds.
_ACCEPTS_PER_TURN = 4
_DRAIN_SECONDS = 10
# A client's time to answer a close during a stop. It is short, since a sleeping phone never answers.
_CLOSE_SECONDS = 2
# The least time that a stop takes, since the proxy may still send on an idle connection for 2 s.
_GRACE_SECONDS = 3 if settings.TRUSTED_PROXIES else 0.1
# How long a stopping process still accepts connections, since the proxy may have just chosen it.
_KEEP_ACCEPTING_SECONDS = 0.5 if settings.TRUSTED_PROXIES else 0
_IDLE_CONNECTION_SECONDS = 180  # Longer than a proxy keeps one, so that the proxy is the one to close it.

logger = logging.getLogger(__name__)


class Service(Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=["unused"],  # Daphne demands one, but `_start` gives it the listening socket.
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
        # A client that has not answered a close by then is reset, which may lose the frame that says why.
        # Autobahn's timers fire up to a second early, so its default of one second may be no time at all.
        self.ws_factory.closeHandshakeTimeout = LINGER_SECONDS
        BoundedSocket.adopt_options(self.ws_factory)
        self.http_factory.log = lambda request: None  # Twisted would format an access log that nobody reads.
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
        spawn(background.repeat(_drop_slow_readers, pause=1))
        listener = self._listener
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        self._accept = self._port.doRead
        self._port.doRead = partial(self._accept_at_most, _ACCEPTS_PER_TURN)
        listener.close()
        _tune_interpreter()
        self._on_ready()

    def _accept_at_most(self, count: int) -> None:
        self._port.numberAccepts = count
        self._accept()
        if self._port.numberAccepts > count:
            # More are waiting, so the loop will not rest by itself, and the threads need the interpreter too.
            time.sleep(0.001)

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        # Turns off Nagle's algorithm, which would delay an event until the frame before is acknowledged.
        protocol.transport.setTcpNoDelay(True)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope[UNSENT_BYTES] = protocol.unsent_bytes
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            protocol.send_text(message["text"])
        elif self.stopping and getattr(protocol, "uri", None) == b"/healthz?" + PROXY_QUERY:
            # Fails the proxy's check, which tries another process only if it gets no reply at all.
            protocol.loseConnection()
        else:
            await super().handle_reply(protocol, message)

    def _begin_stop(self) -> None:
        if not self.stopping:
            self.stopping = True
            spawn(self._drain())

    async def _drain(self) -> None:
        began = time.monotonic()
        await asyncio.sleep(_KEEP_ACCEPTING_SECONDS)
        self._stop_listening()
        background.stop_listening()
        BoundedSocket.closeHandshakeTimeout = _CLOSE_SECONDS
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
        # Closing the listener would reset the connections in its backlog, so accept those first.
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
        """Does nothing: `_drain` has waited for requests, and Daphne's version fails on idle connections."""


async def _drop_slow_readers() -> None:
    slow_readers.check()


def _tune_interpreter() -> None:
    # A guess takes the interpreter lock many times, and by default may wait 5 ms for it each time.
    sys.setswitchinterval(0.001)
    # A full garbage collection pauses everything while it walks every socket's objects, so make it rare.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
