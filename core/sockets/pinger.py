"""Measures a socket's round trips on the server's own clock."""

import asyncio
import secrets
import time

from core import clock
from core.background import spawn
from core.sockets import frames
from mastermind.room.play import ROUND_TRIPS_COUNTED

SECONDS_IN_PLAY = 5
SECONDS_OTHERWISE = 25


class Pinger:
    def __init__(self, send: frames.Send) -> None:
        self._send = send
        self._in_play = False
        self._answered = 0
        # Unpredictable, so that no pong can be sent before its ping.
        self._nonce: str | None = None
        self._sent_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    async def ping(self) -> None:
        self._nonce, self._sent_at = secrets.token_hex(8), time.monotonic()
        self._schedule()
        await self._send(frames.write(frames.Ping(self._nonce, clock.now())))

    async def take_pong(self, nonce: str) -> int | None:
        """The round trip in milliseconds, or None if this is not the pong that was awaited."""
        if self._nonce is None or nonce != self._nonce:
            return None
        round_trip = round((time.monotonic() - self._sent_at) * 1000)
        self._nonce = None
        self._answered += 1
        if self._answered < ROUND_TRIPS_COUNTED:
            await self.ping()
        return round_trip

    def set_pace(self, in_play: bool) -> None:
        """Pings more often while the room's game is in play."""
        if in_play != self._in_play:
            self._in_play = in_play
            if self._timer:
                self._schedule()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _schedule(self) -> None:
        self.stop()
        pause = SECONDS_IN_PLAY if self._in_play else SECONDS_OTHERWISE
        self._timer = asyncio.get_running_loop().call_later(pause, self._on_time)

    def _on_time(self) -> None:
        spawn(self._ping_unless_stopped())

    async def _ping_unless_stopped(self) -> None:
        if self._timer:
            await self.ping()
