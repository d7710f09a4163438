"""Deadlines are rows, so any process applies them, and none is lost with a process."""

import logging

from games.runtime import clock
from games.runtime.lanes import DATABASE_DOWN
from mastermind.instants import SECOND
from rooms import metrics
from rooms.actions.rooms import attend
from rooms.lateness import TooSoonToTell
from rooms.models import Room

BATCH = 100
_RETRY_AFTER_FAILURE = 10 * SECOND

logger = logging.getLogger(__name__)


def due_rooms(now: int) -> list[tuple[str, int | None]]:
    return list(
        Room.objects.filter(wake_at__lte=now).order_by("wake_at").values_list("code", "wake_at")[:BATCH]
    )


def attend_due_rooms() -> int:
    """Gives the number that were dealt with."""
    due = due_rooms(clock.now())
    # Processes that scan together would otherwise all fight over the same room first.
    clock.CHANCE.shuffle(due)
    return sum(_attend(code, wake_at) for code, wake_at in due)


def _attend(code: str, wake_at: int | None) -> bool:
    try:
        attend(code)
    except TooSoonToTell:
        return False
    except DATABASE_DOWN:
        raise
    except Exception:
        logger.exception("The timer failed on room %s", code)
        # One broken room must not hold the head of the queue.
        Room.objects.filter(code=code, wake_at=wake_at).update(wake_at=clock.now() + _RETRY_AFTER_FAILURE)
    metrics.TIMER_LATENESS.observe((clock.now() - (wake_at or 0)) / SECOND)
    return True
