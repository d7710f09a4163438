"""How many hellos this process has in hand or on their way, and so how many more sockets it can take."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

MOST_IN_HAND = 32
MOST_EXPECTED = 128
# Sockets that never say hello can thus slow the others to 256 a second, and no further.
_EXPECTED_SECONDS = 0.5


class Hellos:
    def __init__(self) -> None:
        self._in_hand = 0
        self._expected_since: deque[float] = deque()

    def places(self) -> int:
        while self._expected_since and time.monotonic() - self._expected_since[0] > _EXPECTED_SECONDS:
            self._expected_since.popleft()
        return min(MOST_IN_HAND - self._in_hand, MOST_EXPECTED - len(self._expected_since))

    def expect(self) -> None:
        self._expected_since.append(time.monotonic())

    @contextmanager
    def answering(self) -> Iterator[None]:
        if self._expected_since:
            self._expected_since.popleft()
        self._in_hand += 1
        try:
            yield
        finally:
            self._in_hand -= 1


hellos = Hellos()
