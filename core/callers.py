"""Whose queue a request waits in, before anyone has checked its token. On the event loop."""

import time
from collections import Counter

_MOST_UNKNOWN_TOKENS = 20
_WINDOW_SECONDS = 60


class Callers:
    """A caller is a token. But tokens cost nothing to make up, so an address that does so has one queue."""

    def __init__(self) -> None:
        self._unknown: Counter[str] = Counter()
        self._counting_until = 0.0

    def name(self, token: str | None, address: str) -> str:
        return token if token and self._counts()[address] < _MOST_UNKNOWN_TOKENS else address

    def note_unknown_token(self, address: str) -> None:
        self._counts()[address] += 1

    def _counts(self) -> Counter[str]:
        if (now := time.monotonic()) > self._counting_until:
            self._unknown, self._counting_until = Counter(), now + _WINDOW_SECONDS
        return self._unknown


callers = Callers()
