"""Deleting old rows, in short transactions so that live games never wait long for a lock."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet

from core import clock
from core.hooks import Hook
from mastermind.instants import DAY, to_datetime

PAUSE_SECONDS = 0.05  # Between batches. SQLite's other writers poll for the lock, and need a gap.
_ROWS_PER_BATCH = 500


@dataclass(frozen=True)
class Ages:
    """Rows from before `cutoff` may be deleted. Finished games are kept unless `finished_cutoff` is set."""

    now: int
    cutoff: int
    finished_cutoff: int | None


@dataclass(frozen=True)
class Prunable:
    """Rows of one kind. `key` is an indexed column to work through them by."""

    name: str
    rows: QuerySet[Any]
    key: str = "id"


prunable_rows: Hook[[Ages], list[Prunable]] = Hook()


def find_prunable(days: int, finished_days: int | None) -> list[Prunable]:
    """Lists what may go, in the order to delete it: an app's rows before those of the apps below it."""
    now = clock.now()
    ages = Ages(now, now - days * DAY, None if finished_days is None else now - finished_days * DAY)
    sessions = Prunable(
        "ended staff sessions", Session.objects.filter(expire_date__lt=to_datetime(now)), "session_key"
    )
    return [*(stale for of_app in prunable_rows.run(ages) for stale in of_app), sessions]


def delete(stale: Prunable, batch: int) -> Iterator[int]:
    """Gives the count of each batch as it is committed. A row that is in use is left for the next run."""
    model, key = stale.rows.model, stale.key
    keys = remaining = stale.rows.order_by(key).values_list(key, flat=True)
    while chosen := list(remaining[:batch]):
        with transaction.atomic():
            free = model.objects.filter(**{f"{key}__in": chosen}).select_for_update(skip_locked=True)
            # Filtered again under the lock: a dispute or a game may have begun since they were chosen.
            _, counts = stale.rows.filter(**{f"{key}__in": list(free.values_list(key, flat=True))}).delete()
        yield counts.get(model._meta.label, 0)
        remaining = keys.filter(**{f"{key}__gt": chosen[-1]})
        time.sleep(PAUSE_SECONDS)


def delete_batch(rows: QuerySet[Any]) -> bool:
    """Deletes the first few hundred of these rows. Says whether more may be left."""
    keys = list(rows.values_list("pk", flat=True)[:_ROWS_PER_BATCH])
    rows.model.objects.filter(pk__in=keys).only("pk").delete()
    return len(keys) == _ROWS_PER_BATCH
