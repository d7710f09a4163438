"""Daphne's protocols, with a bound on what one connection can make the process hold."""

from io import BytesIO
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor as twisted_reactor

from config.server.access_log import log_request
from config.server.handler import refusal_reply
from config.server.proxies import as_client_sent_it
from mastermind.inputs import MAX_BYTES, too_large
from rooms.live import frames

reactor: Any = twisted_reactor

# A frame between MAX_BYTES and this gets an error and leaves the socket open. A longer one closes it.
LONGEST_FRAME = 1024 * 1024
_MOST_UNSENT_BYTES = 1024 * 1024
_MOST_UNREAD_FRAMES = 16
_LINGER_SECONDS = 5


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a long body as soon as its length is known, and throws the rest away as it comes."""

    refused = False

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._parsePOSTFormSubmission = False
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        self.content.write(data)
        if self.content.tell() > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()

    def process(self) -> None:
        if self.refused:
            return
        channel = self.channel
        super().process()
        if self.transport is None:
            # It became a socket, so the wait for another request on this connection is over.
            channel.setTimeout(None)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.server.stopping and self.channel:
            # So that no further request is sent down a connection which is about to end.
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().handle_reply(message)

    def _refuse(self) -> None:
        self.refused = True
        log_request(as_client_sent_it(self._scope_so_far()), 413, 0)
        self.requestHeaders.removeHeader(b"Expect")
        _, headers, content = refusal_reply(too_large())
        head = b"".join(b"%s: %s\r\n" % header for header in headers)
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n%s\r\n%s" % (head, content)
        )
        # Closing with data unread would reset the connection, and the client could lose this reply.
        self.channel.dataReceived = lambda data: None
        reactor.callLater(_LINGER_SECONDS, self.transport.abortConnection)

    def _scope_so_far(self) -> dict[str, Any]:
        # Twisted gives a request its method and path only with the end of its body.
        headers = self.requestHeaders.getAllRawHeaders()
        return {
            "type": "http",
            "client": [self.transport.getPeer().host, 0],
            "method": self.channel._command.decode("latin-1"),
            "path": unquote(self.channel._path.partition(b"?")[0]),
            "headers": [(name.lower(), value) for name, values in headers for value in values],
        }


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _paused = False

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if len(payload) > MAX_BYTES:
            payload, isBinary = b" " * (MAX_BYTES + 1), False  # Enough for the consumer to refuse it.
        super().onMessage(payload, isBinary)
        if not self._paused:
            self._pace_reading()

    def _pace_reading(self) -> None:
        backed_up = self.state == self.STATE_OPEN and self.application_queue.qsize() > _MOST_UNREAD_FRAMES
        if backed_up:
            self.transport.pauseProducing()
            reactor.callLater(0.01, self._pace_reading)
        elif self._paused:
            self.transport.resumeProducing()
        self._paused = backed_up

    def _max_message_size_exceeded(self, *_: object) -> None:
        self.serverSend(frames.write(frames.error_frame(None, too_large())))
        self.closeHandshakeTimeout = _LINGER_SECONDS  # A client may read nothing until it has sent it all.
        self.serverClose(4413)
        self.failedByMe = True  # From here on, payload is dropped as it comes.

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        transport = self.transport
        unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unsent > _MOST_UNSENT_BYTES:
            self.dropConnection(abort=True)
            return
        # Twisted would write on the loop's next turn, behind whatever else this one has to do.
        if not unsent and self.state == self.STATE_OPEN:
            written = transport.writeSomeData(data)
            data = data[written:] if isinstance(written, int) else data
        if data:
            super().sendData(data, *args, **kwargs)
