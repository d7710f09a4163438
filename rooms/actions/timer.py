"""Deadlines are rows, so any process applies them, and none is lost with a process."""

import logging

from games.runtime import clock
from games.runtime.lanes import DATABASE_DOWN
from mastermind.instants import SECOND
from rooms import metrics
from rooms.actions.rooms import attend
from rooms.models import Room

BATCH = 100
_RETRY_AFTER_FAILURE = 10 * SECOND

logger = logging.getLogger(__name__)


def due_rooms(now: int) -> list[tuple[str, int | None]]:
    return list(
        Room.objects.filter(wake_at__lte=now).order_by("wake_at").values_list("code", "wake_at")[:BATCH]
    )


def attend_due_rooms() -> int:
    due = due_rooms(clock.now())
    # Processes that scan together would otherwise all fight over the same room first.
    clock.CHANCE.shuffle(due)
    for code, wake_at in due:
        metrics.TIMER_LATENESS.observe((clock.now() - (wake_at or 0)) / SECOND)
        try:
            attend(code)
        except DATABASE_DOWN:
            raise
        except Exception:
            logger.exception("The timer failed on room %s", code)
            # One broken room must not hold the head of the queue.
            Room.objects.filter(code=code, wake_at=wake_at).update(wake_at=clock.now() + _RETRY_AFTER_FAILURE)
    return len(due)
