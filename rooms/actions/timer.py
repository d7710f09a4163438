"""Deadlines are rows, so any process applies them, and none is lost with a process."""

import logging
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from core import clock
from core.database import DATABASE_DOWN
from core.health import ping_database
from core.outages.models import ServiceHeartbeat
from mastermind.instants import SECOND
from mastermind.room.state import IN_PLAY
from rooms import metrics
from rooms.actions.rooms import apply_due
from rooms.models import Room
from rooms.timeouts.judging import TooSoonToTell

BATCH = 100
_RETRY_AFTER_FAILURE = 10 * SECOND

logger = logging.getLogger(__name__)


def any_due_by(instant: int) -> bool:
    return Room.objects.filter(wake_at__lte=instant).exists()


def due_rooms(now: int) -> list[tuple[str, int | None]]:
    if not any_due_by(now):
        return []
    due = Room.objects.filter(wake_at__lte=now).order_by("wake_at").values_list("code", "wake_at")
    with transaction.atomic():
        return list(_unless_stuck(due)[:BATCH])


def apply_due_deadlines() -> int:
    """Deals with a batch of the rooms whose time has come, and gives their number."""
    due = due_rooms(clock.now())
    # Processes that scan together would otherwise all fight over the same room first.
    clock.CHANCE.shuffle(due)
    return sum(_apply(code, wake_at) for code, wake_at in due)


def wake_after_outages(seen: int) -> tuple[int, int]:
    """Wakes every game in play if an outage of all rooms has ended since `seen`.

    Any later touch gives a game its time back; this only tells its players sooner. An outage of one room
    is left to that, since it comes of overload, and the player's retry is about to touch the room.
    It gives the latest outage's end, and how many games it woke.
    """
    now = clock.now()
    latest = ServiceHeartbeat.objects.values_list("last_outage_end", flat=True).first() or 0
    if latest <= min(seen, now):
        return latest, 0
    asleep = Room.objects.filter(wake_at__gt=now, status__in=IN_PLAY, changed_at__lt=latest)
    with transaction.atomic():
        return latest, Room.objects.filter(id__in=_unless_stuck(asleep).values("id")).update(wake_at=now)


def _unless_stuck(rooms: QuerySet[Room, Any]) -> QuerySet[Room, Any]:
    return rooms.select_for_update(skip_locked=True, no_key=True)


def _apply(code: str, wake_at: int | None) -> bool:
    try:
        apply_due(code)
    except TooSoonToTell:
        return False
    except Exception as error:
        if isinstance(error, DATABASE_DOWN):
            ping_database()  # This raises unless the trouble is the room's own, such as a row that is locked.
        _put_off(code, wake_at)
        logger.error(
            "The timer failed on room %s: %r", code, error, exc_info=not isinstance(error, DATABASE_DOWN)
        )
    metrics.TIMER_LATENESS.observe((clock.now() - (wake_at or 0)) / SECOND)
    return True


def _put_off(code: str, wake_at: int | None) -> None:
    # One broken room must not hold the head of the queue.
    with transaction.atomic():
        room = _unless_stuck(Room.objects.filter(code=code, wake_at=wake_at)).values("id")
        Room.objects.filter(id__in=room).update(wake_at=clock.now() + _RETRY_AFTER_FAILURE)
