"""When it is safe to fault a player for a missed deadline.

Not at the deadline itself: their step may have arrived in time and still be queued in some process, or
the service may have just gone down. The next pulse of every process rules out both.
"""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings

from games.api.problems import unavailable
from games.runtime.lanes import ANSWER_WITHIN_SECONDS
from mastermind.instants import SECOND
from mastermind.room.owed import first_missed_deadline
from rooms.models import Process
from rooms.store import Loaded

T = TypeVar("T")
_LONGEST_QUEUE = int(ANSWER_WITHIN_SECONDS * SECOND)
_WAITS, _PAUSE_SECONDS = 40, 0.05

# Late commands must not be able to tie up every thread.
_waiting_room = threading.Semaphore(max(1, settings.THREADS // 2))


class TooSoonToTell(Exception):
    pass


def require_certain(loaded: Loaded, now: int) -> None:
    deadline = first_missed_deadline(loaded.state, now)
    if deadline is None or loaded.beat_at is None:
        return
    if loaded.beat_at < deadline:
        raise TooSoonToTell
    # A process that is further behind than this has died, or has refused what it was holding.
    behind = Process.objects.filter(answered_until__range=(loaded.beat_at - _LONGEST_QUEUE, deadline - 1))
    if behind.exists():
        raise TooSoonToTell


def once_certain(attempt: Callable[[], T]) -> T:
    for _ in range(_WAITS):
        try:
            return attempt()
        except TooSoonToTell:
            if not _waiting_room.acquire(blocking=False):
                break
            time.sleep(_PAUSE_SECONDS)
            _waiting_room.release()
    raise unavailable("A deadline in this room has just passed and is being judged. Send this again.")
