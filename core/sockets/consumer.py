"""The base classes of WebSocket consumers."""

import asyncio
from collections.abc import Mapping
from typing import Any, ClassVar

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from core.api.problems import STATUS
from core.background import spawn
from core.callers import read_token
from core.refusals import as_refusal
from core.sockets import frames
from core.sockets.admission import admission
from core.sockets.pinger import Pinger
from mastermind.inputs import Body, read_body
from mastermind.refusal import Refusal, invalid_field, invalid_request

HELLO_SECONDS = 10
# The key in the ASGI scope of a function that gives the bytes which the client has yet to read.
UNSENT_BYTES = "mastermind.unsent_bytes"
_READ_AHEAD_BYTES = 64 * 1024

open_sockets: set["Consumer"] = set()


class Consumer(AsyncWebsocketConsumer):
    """Accepts every connection, since browsers hide why a handshake was refused.

    To refuse one, it sends an error frame and closes with the code 4000 + the HTTP status.
    """

    closed = False
    scope: Any
    base_send: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop would give each socket a subscription, and each frame a hop to a shared thread.
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.connect":
                    await self.accept()
                    await self.connect()
                elif not self.closed:
                    await self.receive(message.get("text"), message.get("bytes"))
        finally:
            self.closed = True
            await self.disconnect(1000)

    async def connect(self) -> None:
        await self.dismiss(
            Refusal("not_found", "No socket is at this path. They are listed at /api/v1/asyncapi.json.")
        )

    async def dismiss(self, refusal: Refusal) -> None:
        if not self.closed:
            await self.send_text(frames.write(frames.error_frame(None, refusal)))
            self.closed = True
            await self.close(4000 + STATUS[refusal.code])

    async def send_text(self, text: str) -> None:
        if not self.closed:
            await self.base_send({"type": "websocket.send", "text": text})

    def is_behind(self) -> bool:
        """Whether the client has yet to read much of what it was sent."""
        unsent = self.scope.get(UNSENT_BYTES)
        return bool(unsent and unsent() > _READ_AHEAD_BYTES)

    async def wait_for_reader(self) -> None:
        await asyncio.sleep(0)
        while self.is_behind():  # noqa: ASYNC110 (the transport has no event to wait on)
            await asyncio.sleep(0.05)

    def base_url(self) -> str:
        """The server's address, for links."""
        if settings.PUBLIC_URL:
            return str(settings.PUBLIC_URL)
        host = dict(self.scope["headers"]).get(b"host", b"").decode("latin-1")
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            raise Refusal("invalid_request", "This Host is not in the server's ALLOWED_HOSTS.")
        return f"{'https' if self.scope.get('scheme') == 'wss' else 'http'}://{host}"


class GreetedConsumer(Consumer):
    """A socket that starts with a hello, and then takes pongs and commands."""

    client_frames: ClassVar[Mapping[str, type[Body]]]
    _greeted = False
    _busy = False
    _dismissal: Refusal | None = None

    async def greet(self, hello: Any, token: str) -> None:
        """Authenticates the hello, sends the welcome, and starts the pings."""
        raise NotImplementedError

    async def run_command(self, frame_id: frames.FrameId, command: Body) -> None:
        """Runs a command and sends its ack."""
        raise NotImplementedError

    async def charge_for_frame(self) -> None:
        """Counts a refused or unexpected frame against the rate limit. Raises if the socket should close."""
        raise NotImplementedError

    def note_round_trip(self, milliseconds: int) -> None:
        pass

    async def connect(self) -> None:
        open_sockets.add(self)
        self.pinger = Pinger(self.send_text)
        self._hello_timer = asyncio.get_running_loop().call_later(HELLO_SECONDS - 1, self._start_last_second)

    async def disconnect(self, code: int) -> None:
        if self in open_sockets:
            open_sockets.remove(self)
            self._hello_timer.cancel()
            self.pinger.stop()

    async def dismiss(self, refusal: Refusal) -> None:
        """Closes the socket, once a command in flight has had its reply."""
        self._dismissal = refusal
        if not self._busy:
            await super().dismiss(refusal)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self._busy = True
        try:
            await (self._take_frame(text_data) if self._greeted else self._take_hello(text_data))
        except Exception as error:
            self._dismissal = as_refusal(error)
        self._busy = False
        if self._dismissal:
            await self.dismiss(self._dismissal)

    def _start_last_second(self) -> None:
        # The last second has its own timer, so that a process that was stalled reads a waiting hello first.
        self._hello_timer = asyncio.get_running_loop().call_later(1, self._on_hello_timeout)

    def _on_hello_timeout(self) -> None:
        spawn(self.dismiss(invalid_request("missing", f"No hello came within {HELLO_SECONDS} seconds.")))

    async def _take_hello(self, text: str | None) -> None:
        self._hello_timer.cancel()
        _, fields = frames.read_frame(text)
        kind = frames.take_kind(fields, self.client_frames)
        if kind is not self.client_frames["hello"]:
            raise invalid_field("type", "not_allowed", "the first frame must be a hello")
        if not fields.get("token"):
            raise Refusal("unauthenticated", "A hello needs your token.")
        hello = read_body(kind, fields)
        with admission.answering_hello():
            await self.greet(hello, read_token(fields["token"]))
        self._greeted = True

    async def _take_frame(self, text: str | None) -> None:
        frame_id, wanted = None, True
        try:
            frame_id, fields = frames.read_frame(text)
            kind = frames.take_kind(fields, self.client_frames)
            if kind is self.client_frames["hello"]:
                raise invalid_field("type", "not_allowed", "this socket has said hello already")
            if kind is frames.Pong:
                wanted = await self._take_pong(read_body(frames.Pong, fields))
            elif frame_id is None:
                raise invalid_field("id", "missing", "a command needs one, for its ack or error to name")
            else:
                await self.run_command(frame_id, read_body(kind, fields))
        except Exception as error:
            refusal = as_refusal(error)
            await self.send_text(frames.write(frames.error_frame(frame_id, refusal)))
            wanted = refusal.code == "unavailable"
        if not wanted:
            await self.charge_for_frame()

    async def _take_pong(self, pong: frames.Pong) -> bool:
        round_trip = await self.pinger.take_pong(pong.nonce)
        if round_trip is not None:
            self.note_round_trip(round_trip)
        return round_trip is not None
