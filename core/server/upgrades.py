"""Letting a crowd of sockets in no faster than their hellos are answered.

A handshake is work for the event loop, and a hello for a thread. Left alone, the loop would take every
handshake and starve the threads, so that hellos timed out and came again. Plain requests never wait here.
"""

import asyncio
import time
from collections import deque
from typing import Protocol

from core.sockets.hellos import hellos

_AT_A_TIME = 4
_PAUSE_SECONDS = 0.002
_LONGEST_WAIT_SECONDS = 6  # Later than this, a client may give up just as it is let in.


class Upgrade(Protocol):
    def let_in(self) -> None: ...

    def turn_away(self) -> None: ...


class UpgradeQueue:
    def __init__(self) -> None:
        self._waiting: deque[tuple[float, Upgrade]] = deque()

    def add(self, upgrade: Upgrade) -> None:
        if not self._waiting and hellos.places() > 0:
            _let_in(upgrade)
            return
        if not self._waiting:
            self._look_again()
        self._waiting.append((time.monotonic(), upgrade))

    def _look_again(self) -> None:
        asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._move)

    def _move(self) -> None:
        try:
            while self._waiting and time.monotonic() - self._waiting[0][0] > _LONGEST_WAIT_SECONDS:
                self._waiting.popleft()[1].turn_away()
            for _ in range(min(_AT_A_TIME, len(self._waiting), hellos.places())):
                _let_in(self._waiting.popleft()[1])
        finally:
            if self._waiting:
                self._look_again()


def _let_in(upgrade: Upgrade) -> None:
    hellos.expect()
    upgrade.let_in()


upgrades = UpgradeQueue()
