"""Uses of a rate that are too few to be worth a trip to Redis, as an ordinary player's are."""

import threading

from limits import RateLimitItem

_SHARE = 25  # A process holds back one part in this many of a rate.
_MOST_USERS = 50_000


class LightUse:
    def __init__(self) -> None:
        self._uses: dict[tuple[str, str], tuple[float, int]] = {}  # When the window ends, and uses so far.
        self._lock = threading.Lock()

    def due(self, limit: str, rate: RateLimitItem, who: str, cost: int, now: float) -> int:
        """How much to count now: nothing while use is light, then all that was held back, then each cost."""
        with self._lock:
            if len(self._uses) >= _MOST_USERS:
                self._uses.clear()
            ends, before = self._uses.get((limit, who), (now, 0))
            if ends <= now:
                ends, before = now + rate.get_expiry(), 0
            self._uses[limit, who] = ends, before + cost
        light = rate.amount // _SHARE
        if before > light:
            return cost
        return before + cost if before + cost > light else 0
