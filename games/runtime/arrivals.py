"""When the commands that this process is still working on arrived. Use it from the event loop only."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.runtime import clock

_in_flight: dict[object, int] = {}


@contextmanager
def arrival() -> Iterator[int]:
    command = object()
    _in_flight[command] = clock.now()
    try:
        yield _in_flight[command]
    finally:
        del _in_flight[command]


def answered_until() -> int:
    """Every command that arrived before this time has had its answer."""
    return next(iter(_in_flight.values()), clock.now())
