"""Twisted's TCP transports: what they have yet to send, and dropping those whose client does not read."""

import time
from typing import Any

from twisted.internet import reactor as twisted_reactor

reactor: Any = twisted_reactor

LINGER_SECONDS = 5  # Before closing, for a client that reads its error only once it has finished sending.
SHORT_REPLY_BYTES = 32 * 1024  # The kernel's send buffer takes this much, so a shorter reply is never held.
_MOST_UNSENT_BYTES = 16 * 1024 * 1024
_STALL_SECONDS = 15


def unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class SlowReaders:
    """Drops connections whose client has stopped reading a long reply, or if together they hold too much."""

    def __init__(self) -> None:
        # Each one's unsent bytes and when that last changed, with the longest stalled first.
        self._progress: dict[Any, tuple[int, float]] = {}

    def watch(self, transport: Any) -> None:
        if unsent_bytes(transport) > SHORT_REPLY_BYTES:
            self._progress.setdefault(transport, (unsent_bytes(transport), time.monotonic()))
            self.check()

    def check(self) -> None:
        now = time.monotonic()
        for transport, (before, _) in list(self._progress.items()):
            if (unsent := unsent_bytes(transport) if transport.connected else 0) != before:
                del self._progress[transport]
                if unsent:
                    self._progress[transport] = unsent, now
        # Twisted keeps a whole reply in memory until its last byte is sent.
        held = sum(map(_held_bytes, self._progress))
        for transport, (_, since) in list(self._progress.items()):
            # One reply alone may be of any length, or the longest could never be read.
            has_room = held <= _MOST_UNSENT_BYTES or len(self._progress) == 1
            if has_room and now - since < _STALL_SECONDS:
                break
            held -= _held_bytes(transport)
            del self._progress[transport]
            transport.abortConnection()
            # Frees the reply at once, not at the next garbage collection.
            transport.dataBuffer, transport.offset, transport._tempDataBuffer = b"", 0, []


def _held_bytes(transport: Any) -> int:
    return unsent_bytes(transport) + int(transport.offset)


slow_readers = SlowReaders()
