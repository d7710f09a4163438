"""Rate limits: atomic counters in Redis, or in this process when there is no Redis to ask."""

import logging
import math
import time
from collections.abc import Callable
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Literal

from django.conf import settings
from limits import RateLimitItem
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from mastermind.refusal import Refusal

Limit = Literal["players", "wrong_codes", "commands", "frames", "reviews"]

_COUNTED: dict[Limit, str] = {
    "players": "new players from this address",
    "wrong_codes": "wrong room codes from this address",
    "commands": "commands",
    "frames": "frames",
    "reviews": "reviews",
}
_REDIS_PATIENCE_SECONDS = 0.25
_REDIS_REST_SECONDS = 5

logger = logging.getLogger(__name__)


class _Counters:
    def __init__(self, redis_url: str | None) -> None:
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._shared = FixedWindowRateLimiter(_redis_storage(redis_url)) if redis_url else None
        self._rest_until = 0.0

    def ask(self, question: Callable[[FixedWindowRateLimiter], int | None]) -> int | None:
        if self._shared and time.monotonic() >= self._rest_until:
            try:
                return question(self._shared)
            except RedisError as error:
                logger.warning("Redis is down, so rates are counted in this process: %r", error)
                self._rest_until = time.monotonic() + _REDIS_REST_SECONDS
        return question(self._local)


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


@cache
def _counters(redis_url: str | None) -> _Counters:
    return _Counters(redis_url)


def _redis_storage(url: str) -> RedisStorage:
    return RedisStorage(
        url,
        key_prefix="mastermind-limits",
        socket_timeout=_REDIS_PATIENCE_SECONDS,
        socket_connect_timeout=_REDIS_PATIENCE_SECONDS,
    )
