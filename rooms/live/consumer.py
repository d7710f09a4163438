"""A socket's life: accepted, greeted, and closed with a reason."""

import asyncio
from typing import Any
from uuid import uuid4

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games.api.problems import STATUS, as_refusal
from games.queries import authenticate
from games.runtime import rate_limits
from games.runtime.lanes import SOCKETS
from games.runtime.tasks import spawn
from mastermind.inputs import read_body
from mastermind.refusal import Refusal, invalid_field
from rooms.access import Caller, find_room
from rooms.actions import presence
from rooms.live import frames
from rooms.live.hub import hub
from rooms.live.session import Session
from rooms.live.watcher import Watcher
from rooms.projection import Viewer

HELLO_SECONDS = 10


class Consumer(AsyncWebsocketConsumer):
    """Accepts, so that a refusal can be explained: an error frame, then close code 4000 + its status."""

    closed = False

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
        await self.dismiss(Refusal("not_found", "Sockets are at /ws/v1/rooms/{code}."))

    async def dismiss(self, refusal: Refusal) -> None:
        if not self.closed:
            await self.send_text(frames.write(frames.error_frame(None, refusal)))
            self.closed = True
            await self.close(4000 + STATUS[refusal.code])

    async def send_text(self, text: str) -> None:
        if not self.closed:
            await self.send(text)


class RoomConsumer(Consumer):
    _visit: presence.Visit | None = None
    _session: Session | None = None
    _busy = False
    _dismissal: Refusal | None = None

    @property
    def player_id(self) -> str | None:
        return self._visit.player_id if self._visit else None

    async def connect(self) -> None:
        hub.sockets.add(self)
        self._hello_timer = asyncio.get_running_loop().call_later(HELLO_SECONDS, self._on_silence)

    async def disconnect(self, code: int) -> None:
        if self in hub.sockets:
            hub.sockets.remove(self)
            self._hello_timer.cancel()
        if self._session:
            self._session.end()
        if self._visit:
            hub.see_off(self._visit)

    async def dismiss(self, refusal: Refusal) -> None:
        """A command in flight gets its reply first."""
        self._dismissal = refusal
        if not self._busy:
            await super().dismiss(refusal)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self._busy = True
        try:
            await (self._session.take(text_data) if self._session else self._greet(text_data))
        except Exception as error:
            self._dismissal = as_refusal(error)
        self._busy = False
        if self._dismissal:
            await self.dismiss(self._dismissal)

    def _on_silence(self) -> None:
        spawn(self.dismiss(Refusal("invalid_request", f"No hello came within {HELLO_SECONDS} seconds.")))

    async def _greet(self, text: str | None) -> None:
        self._hello_timer.cancel()
        hello = _read_hello(text)
        address = rate_limits.network_of((self.scope.get("client") or [""])[0])
        code = self.scope["url_route"]["kwargs"]["code"]
        self._visit = await SOCKETS.query(_identify, hello.token, code, address)
        await SOCKETS.query(presence.arrive, hub.process_id, self._visit)
        viewer = Viewer(self._visit.player_id, _base_url(self.scope))
        self._session = Session(self._visit, self.send_text, Watcher(self.send_text, viewer, hello.snapshots))
        await self._session.begin(hello.after)


def _read_hello(text: str | None) -> frames.Hello:
    _, fields = frames.open_envelope(text)
    if frames.take_kind(fields) is not frames.Hello:
        raise invalid_field("type", "the first frame must be a hello")
    if not fields.get("token"):
        raise Refusal("unauthenticated", "A hello needs your token.")
    return read_body(frames.Hello, fields)


def _identify(token: str, code: str, address: str) -> presence.Visit:
    player_id = str(authenticate(token).id)
    rate_limits.spend("frames", player_id)
    room = find_room(code, Caller(player_id, address))
    return presence.Visit(uuid4(), room.code, room.state.id, player_id)


def _base_url(scope: Any) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Refusal("invalid_request", "This Host is not in the server's ALLOWED_HOSTS.")
    return f"{'https' if scope.get('scheme') == 'wss' else 'http'}://{host}"
