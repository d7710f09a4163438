"""Applies deadlines. They are stored in `Room.wake_at`, so any process can, and a crash loses none."""

import logging
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from core import clock
from core.database.connections import DATABASE_DOWN
from core.health import ping_database
from core.outages.judging import TooSoonToTell
from core.outages.models import ServiceHeartbeat
from mastermind.instants import SECOND
from mastermind.room.state import IN_PLAY
from rooms import metrics, store
from rooms.actions.rooms import apply_due
from rooms.models import Room

BATCH = 100
_RETRY_AFTER_FAILURE = 10 * SECOND

logger = logging.getLogger(__name__)


def due_rooms(now: int) -> list[tuple[str, int | None]]:
    if not store.any_due_by(now):
        return []
    due = Room.objects.filter(wake_at__lte=now).order_by("wake_at").values_list("code", "wake_at")
    with transaction.atomic():
        return list(_lock_unless_held(due)[:BATCH])


def apply_due_deadlines() -> int:
    """Deals with a batch of the rooms whose time has come, and gives their number."""
    due = due_rooms(clock.now())
    # Processes that scan together would otherwise all contend for the same room first.
    clock.CHANCE.shuffle(due)
    return sum(_apply(code, wake_at) for code, wake_at in due)


def wake_after_outages(seen: int) -> tuple[int, int]:
    """Wakes every game in play if an outage of all rooms has ended since `seen`.

    A game gets its time back at its next command or deadline anyway; this only tells its players sooner.
    A single room's outage wakes nothing: its usual cause is overload, and the player is about to retry.
    Returns the end of the latest outage, and the number of games woken.
    """
    now = clock.now()
    latest = ServiceHeartbeat.objects.values_list("last_outage_end", flat=True).first() or 0
    if latest <= min(seen, now):
        return latest, 0
    asleep = Room.objects.filter(wake_at__gt=now, status__in=IN_PLAY, changed_at__lt=latest)
    with transaction.atomic():
        return latest, Room.objects.filter(id__in=_lock_unless_held(asleep).values("id")).update(wake_at=now)


def _lock_unless_held(rooms: QuerySet[Room, Any]) -> QuerySet[Room, Any]:
    return rooms.select_for_update(skip_locked=True, no_key=True)


def _apply(code: str, wake_at: int | None) -> bool:
    try:
        apply_due(code)
    except TooSoonToTell:
        return False
    except Exception as error:
        if isinstance(error, DATABASE_DOWN):
            ping_database()  # This raises unless the trouble is the room's own, such as a row that is locked.
        _postpone(code, wake_at)
        logger.error(
            "The timer failed on room %s: %r", code, error, exc_info=not isinstance(error, DATABASE_DOWN)
        )
    metrics.TIMER_LATENESS.observe((clock.now() - (wake_at or 0)) / SECOND)
    return True


def _postpone(code: str, wake_at: int | None) -> None:
    # Otherwise rooms that always fail would stay first in every batch, and starve the rest.
    with transaction.atomic():
        room = _lock_unless_held(Room.objects.filter(code=code, wake_at=wake_at)).values("id")
        Room.objects.filter(id__in=room).update(wake_at=clock.now() + _RETRY_AFTER_FAILURE)
