"""Rate limits: atomic counters in Redis, or in this process when there is no Redis to ask."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Literal, TypeVar

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from mastermind.refusal import Refusal

T = TypeVar("T")
Limit = Literal["players", "wrong_codes", "commands", "frames", "reviews"]

_COUNTED: dict[Limit, str] = {
    "players": "new players from this address",
    "wrong_codes": "wrong room codes from this address",
    "commands": "commands",
    "frames": "frames",
    "reviews": "reviews",
}
_REDIS_PATIENCE_SECONDS = 0.5
_REDIS_RETRY_SECONDS = 1

_made: dict[str | None, "_Counters"] = {}

logger = logging.getLogger(__name__)


class _Counters:
    """Once Redis has failed, no request waits for it again: a thread of its own watches for its return."""

    def __init__(self, redis_url: str | None) -> None:
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._shared = FixedWindowRateLimiter(_redis_storage(redis_url)) if redis_url else None
        self._down = threading.Lock()

    def ask(self, question: Callable[[FixedWindowRateLimiter], T]) -> T:
        if self._shared and not self._down.locked():
            try:
                return question(self._shared)
            except RedisError as error:
                if self._down.acquire(blocking=False):
                    logger.warning("Redis is down, so rates are counted in this process: %r", error)
                    threading.Thread(target=self._await_return, args=[self._shared], daemon=True).start()
        return question(self._local)

    def are_shared(self) -> bool:
        return self.ask(lambda limiter: _count_probe(limiter) is self._shared)

    def _await_return(self, shared: FixedWindowRateLimiter) -> None:
        while True:
            time.sleep(_REDIS_RETRY_SECONDS)
            with suppress(RedisError):
                _count_probe(shared)
                break
        logger.warning("Redis is back, so rates are counted there again.")
        self._down.release()


def _count_probe(limiter: FixedWindowRateLimiter) -> FixedWindowRateLimiter:
    # A write, since a Redis that is full or read-only still answers a ping.
    limiter.hit(RateLimitItemPerSecond(1), "probe")
    return limiter


def redis_answers() -> bool:
    return _counters(settings.REDIS_URL).are_shared()


def spend(limit: Limit, who: str) -> None:
    """Counts one use, and refuses it if it is one too many."""
    _enforce(limit, who, FixedWindowRateLimiter.hit)


def require_unspent(limit: Limit, who: str) -> None:
    _enforce(limit, who, FixedWindowRateLimiter.test)


def network_of(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose from, so that counts as one address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


def _enforce(limit: Limit, who: str, allows: Callable[..., bool]) -> None:
    rate: RateLimitItem | None = settings.RATE_LIMITS.get(limit)
    if rate is None:
        return

    def seconds_to_wait(limiter: FixedWindowRateLimiter) -> int | None:
        if allows(limiter, rate, limit, who):
            return None
        return max(1, math.ceil(limiter.get_window_stats(rate, limit, who).reset_time - time.time()))

    if wait := _counters(settings.REDIS_URL).ask(seconds_to_wait):
        detail = f"Too many {_COUNTED[limit]}: the limit is {rate}. Try again in {wait} s."
        raise Refusal("rate_limited", detail, retry_after=wait)


def _counters(redis_url: str | None) -> _Counters:
    # Not functools.cache, under which the first threads would each count on counters of their own.
    return _made.get(redis_url) or _made.setdefault(redis_url, _Counters(redis_url))


def _redis_storage(url: str) -> RedisStorage:
    return RedisStorage(
        url,
        key_prefix="mastermind-limits",
        socket_timeout=_REDIS_PATIENCE_SECONDS,
        socket_connect_timeout=_REDIS_PATIENCE_SECONDS,
    )
