"""The webhook's outbox: the notifications that have a `send_at`. Any process may take any of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import F

from core import clock
from mastermind.instants import DAY, SECOND
from players.models import Device, Notification
from players.projection import NotificationView, show_notification

TIMEOUT_SECONDS = 20
RETRY_DAYS = 3
# If a process stores no outcome within this time, it is taken for dead and another posts again.
_LEASE = (TIMEOUT_SECONDS + 10) * SECOND
_MAX_BACKOFF = 900 * SECOND


@dataclass(frozen=True)
class PayloadData:
    player: UUID
    push_tokens: list[str]
    notification: NotificationView


@dataclass(frozen=True)
class Delivery:
    """One try at posting a notification. `tries` counts this one."""

    row_id: int
    tries: int
    data: PayloadData

    def retry_at(self, now: int, not_before: int = 0) -> int | None:
        """When to try again if this fails, or None once it is too old."""
        if now - self.data.notification.at >= RETRY_DAYS * DAY:
            return None
        pause = min(SECOND << min(self.tries - 1, 20), _MAX_BACKOFF)
        return max(now + round(pause * clock.CHANCE.uniform(0.75, 1)), not_before)


def take(limit: int) -> list[Delivery]:
    """Leases the most overdue notifications. Push tokens are read now, so a removed device gets nothing."""
    now = clock.now()
    due = Notification.objects.filter(send_at__lte=now).order_by("send_at", "id")
    if not due.exists():
        return []
    with transaction.atomic():
        rows = list(due.select_for_update(skip_locked=True)[:limit])
        Notification.objects.filter(id__in=[row.id for row in rows]).update(
            send_at=now + _LEASE, tries=F("tries") + 1
        )
    tokens = _push_tokens([row.player_id for row in rows])
    return [
        Delivery(
            row.id, row.tries + 1, PayloadData(row.player_id, tokens[row.player_id], show_notification(row))
        )
        for row in rows
    ]


def store_outcomes(outcomes: Sequence[tuple[Delivery, int | None]]) -> None:
    """Stores when to try each delivery again. None means never: it was posted, or is too old."""
    Notification.objects.filter(id__in=[done.row_id for done, at in outcomes if at is None]).update(
        send_at=None
    )
    for failed, at in outcomes:
        if at is not None:
            # Leave the row alone if another process has since leased it or given it up.
            unchanged = Notification.objects.filter(
                id=failed.row_id, tries=failed.tries, send_at__isnull=False
            )
            unchanged.update(send_at=at)


def abandon_expired(limit: int) -> int:
    """Gives up on notifications that are too old to post. Returns how many there were."""
    expired = Notification.objects.filter(send_at__isnull=False, at__lte=clock.now() - RETRY_DAYS * DAY)
    with transaction.atomic():
        ids = list(expired.select_for_update(skip_locked=True).values_list("id", flat=True)[:limit])
        return Notification.objects.filter(id__in=ids).update(send_at=None)


def _push_tokens(player_ids: list[UUID]) -> dict[UUID, list[str]]:
    tokens: dict[UUID, list[str]] = defaultdict(list)
    devices = Device.objects.filter(player__in=player_ids).exclude(push_token="").order_by("id")
    for player_id, token in devices.values_list("player", "push_token"):
        if token not in tokens[player_id]:
            tokens[player_id].append(token)
    return tokens
