"""Admission control: when many sockets connect at once, they are opened no faster than hellos are answered.

The event loop does a handshake, and a worker thread answers the hello that follows. Without this, the loop
would complete every handshake and starve the threads, so hellos would time out and clients would try again.
"""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

MOST_ANSWERING = 32  # Hellos that are being answered.
MOST_EXPECTED = 128  # Sockets that have just opened, and whose hello has yet to come.
# How long a hello is expected. So sockets that send none can slow the rest to 256 a second, but no further.
_EXPECTED_SECONDS = 0.5
_AT_A_TIME = 4
_PAUSE_SECONDS = 0.002
_LONGEST_WAIT_SECONDS = 6  # Any longer, and a client may give up just as it is admitted.


class Handshake(Protocol):
    def admit(self) -> None: ...

    def reject(self) -> None: ...


class Admission:
    def __init__(self) -> None:
        self._answering = 0
        self._expected_since: deque[float] = deque()
        self._waiting: deque[tuple[float, Handshake]] = deque()

    def add(self, handshake: Handshake) -> None:
        if not self._waiting and self._capacity() > 0:
            self._admit(handshake)
            return
        if not self._waiting:
            self._poll_soon()
        self._waiting.append((time.monotonic(), handshake))

    @contextmanager
    def answering_hello(self) -> Iterator[None]:
        if self._expected_since:
            self._expected_since.popleft()
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1

    def _capacity(self) -> int:
        while self._expected_since and time.monotonic() - self._expected_since[0] > _EXPECTED_SECONDS:
            self._expected_since.popleft()
        return min(MOST_ANSWERING - self._answering, MOST_EXPECTED - len(self._expected_since))

    def _admit(self, handshake: Handshake) -> None:
        self._expected_since.append(time.monotonic())
        handshake.admit()

    def _poll_soon(self) -> None:
        asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._poll)

    def _poll(self) -> None:
        try:
            while self._waiting and time.monotonic() - self._waiting[0][0] > _LONGEST_WAIT_SECONDS:
                self._waiting.popleft()[1].reject()
            for _ in range(min(_AT_A_TIME, len(self._waiting), self._capacity())):
                self._admit(self._waiting.popleft()[1])
        finally:
            if self._waiting:
                self._poll_soon()


admission = Admission()
