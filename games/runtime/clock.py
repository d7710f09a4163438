"""The one source of time and of randomness for the rules."""

import time
from random import SystemRandom
from uuid import UUID

CHANCE = SystemRandom()


def now() -> int:
    return time.time_ns() // 1_000_000


def new_id() -> UUID:
    """A version 7 UUID. These sort by age, so lists page by id and indexes grow at one end."""
    milliseconds, nanoseconds = divmod(time.time_ns(), 1_000_000)
    fraction = nanoseconds * 4096 // 1_000_000
    return UUID(int=milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62 | CHANCE.getrandbits(62))
