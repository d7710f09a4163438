"""Rate limits: atomic counters in Redis, or in this process when there is no Redis to ask."""

import logging
import math
import threading
import time
from collections.abc import Callable
from typing import Literal, TypeVar

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import AuthenticationError, RedisError, ResponseError
from redis import ConnectionError as RedisConnectionError
from redis.backoff import NoBackoff
from redis.retry import Retry

from mastermind.refusal import Refusal

T = TypeVar("T")
Limit = Literal[
    "players",
    "wrong_codes",
    "wrong_contest_codes",
    "own_wrong_codes",
    "commands",
    "reads",
    "frames",
    "reviews",
    "reports",
    "exports",
]

_COUNTED: dict[Limit, str] = {
    "players": "new players from this address",
    "wrong_codes": "wrong codes from this address",
    "wrong_contest_codes": "wrong contest codes from this address",
    "own_wrong_codes": "wrong codes",
    "commands": "commands",
    "reads": "reads",
    "frames": "frames",
    "reviews": "reviews",
    "reports": "reports",
    "exports": "exports",
}
# These only bound load, so they need not be exact. The others guard codes, or are rarely used.
_DEFERRED_LIMITS: set[Limit] = {"commands", "reads", "frames"}
_DEFERRED_PERCENT = 4
_MOST_DEFERRED = 50_000
_REDIS_TIMEOUT_SECONDS = 0.5
_REDIS_RETRY_SECONDS = 1

_made: dict[str | None, "_Counters"] = {}

logger = logging.getLogger(__name__)


class DeferredCounts:
    """Keeps a player's first few uses of a rate in this process, so ordinary play makes no call to Redis."""

    def __init__(self) -> None:
        self._uses: dict[tuple[str, str], tuple[float, int]] = {}  # When the window ends, and uses so far.
        self._lock = threading.Lock()

    def due(self, limit: str, rate: RateLimitItem, who: str, cost: int, now: float) -> int:
        """How much to count in Redis: nothing at first, then all that was deferred, then each use's cost."""
        with self._lock:
            if len(self._uses) >= _MOST_DEFERRED:
                self._uses.clear()
            ends, before = self._uses.get((limit, who), (now, 0))
            if ends <= now:
                ends, before = now + rate.get_expiry(), 0
            self._uses[limit, who] = ends, before + cost
        allowance = rate.amount * _DEFERRED_PERCENT // 100
        if before > allowance:
            return cost
        return before + cost if before + cost > allowance else 0


_deferred = DeferredCounts()


class _Counters:
    """Counts in Redis. Once that fails it counts in this process, until a thread finds Redis working."""

    def __init__(self, redis_url: str | None) -> None:
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._redis_url = redis_url
        self._of_thread = threading.local()
        self._down = threading.Lock()
        self._cause = ""

    def run(self, action: Callable[[FixedWindowRateLimiter], T]) -> T:
        if self._redis_url and not self._down.locked():
            try:
                return action(self._shared(self._redis_url))
            except RedisError as error:
                self._cause = _cause_of(error)
                if self._down.acquire(blocking=False):
                    logger.warning(
                        "Redis is down, so rates are counted in this process. %s %s", self._cause, error
                    )
                    threading.Thread(target=self._await_return, args=[self._redis_url], daemon=True).start()
        return action(self._local)

    def trouble(self) -> str | None:
        return self._cause if self._redis_url and self.run(_count_probe) is self._local else None

    def _shared(self, url: str) -> FixedWindowRateLimiter:
        # A connection for each thread: borrowing one from a pool costs as much as the count does.
        if not hasattr(self._of_thread, "limiter"):
            self._of_thread.limiter = FixedWindowRateLimiter(_redis_storage(url))
        limiter: FixedWindowRateLimiter = self._of_thread.limiter
        return limiter

    def _await_return(self, url: str) -> None:
        while True:
            time.sleep(_REDIS_RETRY_SECONDS)
            try:
                _count_probe(self._shared(url))
                break
            except RedisError as error:
                self._cause = _cause_of(error)
        logger.warning("Redis is back, so rates are counted there again.")
        self._down.release()


def _count_probe(limiter: FixedWindowRateLimiter) -> FixedWindowRateLimiter:
    # A write, since a Redis that is full or read-only still answers a ping.
    limiter.hit(RateLimitItemPerSecond(1), "probe")
    return limiter


def _cause_of(error: RedisError) -> str:
    """The cause for /readyz, which is public, so it names no host and no password."""
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return (
            "Redis's certificate is not trusted. Add ?ssl_ca_certs=FILE to REDIS_URL, "
            "or ?ssl_cert_reqs=none to take it unchecked."
        )
    if isinstance(error, AuthenticationError):
        return "Redis refuses the user or the password in REDIS_URL."
    if isinstance(error, ResponseError):
        return "The Redis at REDIS_URL refuses to count: it may be full, read-only or a cluster."
    return "Nothing answers at REDIS_URL. Check its host and port, and that it has rediss:// only for TLS."


def redis_trouble() -> str | None:
    """Why Redis cannot be used now, if it is set and cannot."""
    return _counters(settings.REDIS_URL).trouble()


def spend(limit: Limit, who: str, cost: int = 1) -> None:
    """Counts a use, and refuses it if it is one too many."""
    _enforce(limit, who, FixedWindowRateLimiter.hit, cost)


def require_unspent(limit: Limit, who: str) -> None:
    """Refuses if the limit has been reached, but counts nothing."""
    _enforce(limit, who, FixedWindowRateLimiter.test)


def _enforce(limit: Limit, who: str, allows: Callable[..., bool], cost: int = 1) -> None:
    rate: RateLimitItem | None = settings.RATE_LIMITS.get(limit)
    if rate is None:
        return
    cost = min(cost, max(1, rate.amount // 2))  # So that one costly request can always succeed.
    if settings.REDIS_URL and limit in _DEFERRED_LIMITS:
        cost = _deferred.due(limit, rate, who, cost, time.monotonic())
        if not cost:
            return

    def seconds_to_wait(limiter: FixedWindowRateLimiter) -> int | None:
        if allows(limiter, rate, limit, who, cost=cost):
            return None
        return max(1, math.ceil(limiter.get_window_stats(rate, limit, who).reset_time - time.time()))

    if wait := _counters(settings.REDIS_URL).run(seconds_to_wait):
        detail = f"Too many {_COUNTED[limit]}: the limit is {rate}. Try again in {wait} s."
        raise Refusal("rate_limited", detail, retry_after=wait)


def _counters(redis_url: str | None) -> _Counters:
    # Not functools.cache, which may give different objects to threads that call it at the same time.
    return _made.get(redis_url) or _made.setdefault(redis_url, _Counters(redis_url))


def _redis_storage(url: str) -> RedisStorage:
    return RedisStorage(
        url,
        key_prefix="mastermind-limits",
        single_connection_client=True,
        # A connection that was closed while idle is made again, once.
        retry=Retry(NoBackoff(), 1, (RedisConnectionError,)),  # type: ignore[arg-type]
        socket_timeout=_REDIS_TIMEOUT_SECONDS,
        socket_connect_timeout=_REDIS_TIMEOUT_SECONDS,
    )
