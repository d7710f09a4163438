"""Daphne's WebSocket protocol, with a bound on what one connection can make the process hold."""

import asyncio
import re
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from core.server.framing import short_text, text_header
from core.server.transports import reactor, unsent_bytes
from core.sockets import frames
from mastermind.inputs import MAX_BYTES, too_large

# A frame between MAX_BYTES and this gets an error and leaves the socket open. A longer one closes it.
LONGEST_FRAME = 1024 * 1024
_MOST_UNSENT_BYTES = 1024 * 1024
_MOST_UNREAD_FRAMES = 16
_ORIGIN_HEADER = re.compile(rb"\r\n(sec-websocket-)?origin:[^\r\n]*", re.IGNORECASE)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    CONFIG_ATTRS: list[str]
    data: bytes
    _paused = False
    _outgoing: list[bytes] | None = None

    @classmethod
    def adopt_options(cls, factory: Any) -> None:
        """Takes the factory's options once. Autobahn would copy and pretty-print them for each socket."""
        for name in cls.CONFIG_ATTRS:
            if not hasattr(cls, name):
                option = getattr(factory, name)
                setattr(cls, name, staticmethod(option) if callable(option) else option)
        cls.CONFIG_ATTRS = []

    def processHandshake(self) -> None:
        # Any origin may connect, since a socket's only credential is the token in its hello.
        # Autobahn cannot be told so: it refuses an origin with no host, such as an app's `myapp://`.
        head, blank_line, rest = self.data.partition(b"\r\n\r\n")
        self.data = _ORIGIN_HEADER.sub(b"", head) + blank_line + rest
        super().processHandshake()

    def dataReceived(self, data: bytes) -> None:
        # A fast path: Autobahn's parser gives up the interpreter lock several times for each frame.
        if self._is_between_messages() and (payload := short_text(data)) is not None:
            self.onMessage(payload, False)
        else:
            super().dataReceived(data)

    def _is_between_messages(self) -> bool:
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if len(payload) > MAX_BYTES:
            payload, isBinary = b" " * (MAX_BYTES + 1), False  # Enough for the consumer to refuse it.
        super().onMessage(payload, isBinary)
        if not self._paused:
            self._pace_reading()

    def _pace_reading(self) -> None:
        """Stops reading from the client while too many of its frames wait to be handled."""
        backed_up = self.state == self.STATE_OPEN and self.application_queue.qsize() > _MOST_UNREAD_FRAMES
        if backed_up:
            self.transport.pauseProducing()
            reactor.callLater(0.01, self._pace_reading)
        elif self._paused:
            self.transport.resumeProducing()
        self._paused = backed_up

    def _max_message_size_exceeded(self, *_: object) -> None:
        self.send_text(frames.write(frames.error_frame(None, too_large())))
        self.serverClose(4413)
        self.failedByMe = True  # Makes Autobahn discard the rest of the frame as it arrives.

    def unsent_bytes(self) -> int:
        return unsent_bytes(self.transport) if self.state == self.STATE_OPEN else 0

    def send_text(self, text: str) -> None:
        """Sends a frame. Those sent in one pass of the loop, such as an event and its ack, share a write."""
        if self.state != self.STATE_OPEN:
            return
        if self._outgoing is None:
            self._outgoing = []
            asyncio.get_running_loop().call_soon(self.sendData, b"")
        payload = text.encode()
        self._outgoing += (text_header(len(payload)), payload)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self._outgoing:
            data, self._outgoing = b"".join((*self._outgoing, data)), None
        if not data or self.state == self.STATE_CLOSED:
            return
        unsent = unsent_bytes(self.transport)
        if unsent > _MOST_UNSENT_BYTES:
            self.dropConnection(abort=True)
            return
        # Writes at once if nothing is queued. Twisted would wait for the event loop's next pass.
        if not unsent:
            written = self.transport.writeSomeData(data)
            data = data[written:] if isinstance(written, int) else data
        if data:
            super().sendData(data, *args, **kwargs)
