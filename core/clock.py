"""The time, in milliseconds since 1970, and randomness. The rules are given both from here."""

import time
from random import SystemRandom
from uuid import UUID

CHANCE = SystemRandom()


def now() -> int:
    return time.time_ns() // 1_000_000


def new_id(at: int | None = None) -> UUID:
    """A version 7 UUID. These sort by age, so lists page by id and indexes grow at one end."""
    milliseconds, nanoseconds = divmod(time.time_ns(), 1_000_000)
    milliseconds = at or milliseconds
    fraction = nanoseconds * 4096 // 1_000_000
    return UUID(int=milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62 | CHANCE.getrandbits(62))


def time_of(made_id: UUID | str) -> int:
    """When `new_id` made this id."""
    return int(str(made_id).replace("-", "")[:12], 16)
