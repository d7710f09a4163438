"""Whether players can reach the service through its front. Heartbeats go on even when the proxy is down.

Each process calls the service at the front's addresses. Once that has worked, the address has a `Front` row,
and no deadline is judged until a check or a client has got through after it. While checks fail and no client
is heard, the service's heartbeat is held at the last time that anything got through. When the front returns,
that gap is stored like any other outage.
"""

import logging
from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet

from core import clock
from core.lanes import Lane
from core.outages import SHORTEST_OUTAGE_MS, hooks
from core.outages.front import addresses, clients, leads_here
from core.outages.models import Front, ServiceHeartbeat
from mastermind.instants import SECOND

TICK_SECONDS = 0.5
_USUAL_GAP = 5 * SECOND  # Between checks, unless a deadline is near or they are failing.
_DEADLINE_IS_NEAR = 10 * SECOND
# A proxy that is shutting down refuses new connections, but carries its open sockets for some seconds more.
_SOCKETS_LINGER = 15 * SECOND

logger = logging.getLogger(__name__)


def is_down() -> bool:
    return _fronts().filter(is_down=True).exists()


def reached_until(beat_at: int) -> int:
    """The latest time, up to the heartbeat's, at which the service is known to have been reachable."""
    return min([beat_at, *_fronts().values_list("reached_at", flat=True)])


def _fronts() -> QuerySet[Front]:
    return Front.objects.filter(url__in=addresses())


@dataclass(frozen=True)
class Check:
    began: int
    ended: int
    worked: bool


class FrontWatch:
    """One process's checks of one address."""

    def __init__(self, url: str, lane: Lane) -> None:
        self._url, self._lane = url, lane
        self._checked_at = self._heard_at = 0
        self._first_failure: Check | None = None  # Since this process's check last worked.
        self._has_worked = self._is_failing = self._deadline_is_near = False

    async def tick(self) -> None:
        check = None
        if self._is_due(began := clock.now()):
            worked = await leads_here(self._url, SHORTEST_OUTAGE_MS / SECOND)
            check, self._checked_at = Check(began, clock.now(), worked), began
        await self._lane.run(self.record, check, clients.request_at, clients.frame_at)

    def _is_due(self, now: int) -> bool:
        # The public address may not point here yet, so it is not checked until a client has used it.
        if self._url == settings.PUBLIC_URL and not (self._has_worked or clients.have_used_public_url):
            return False
        if self._is_failing or not 0 <= now - self._checked_at < _USUAL_GAP:
            return True
        return self._deadline_is_near and now - clients.request_at > TICK_SECONDS * SECOND

    def record(self, check: Check | None, request_at: int, frame_at: int) -> None:
        """Updates the address's row from a check, if one was made, and from when clients were last heard."""
        now = clock.now()
        if check:
            self._first_failure = None if check.worked else self._first_failure or check
        front = Front.objects.filter(url=self._url).first()
        if front is None and check and check.worked:
            times = {"worked_at": check.began, "reached_at": check.began}
            front, _ = Front.objects.get_or_create(url=self._url, defaults=times)
            logger.warning("%s leads here. If it stops doing so, games get that time back.", self._url)
        self._has_worked, self._is_failing = front is not None, False
        if front is None:
            self._deadline_is_near = False
            return
        self._deadline_is_near = any(hooks.has_deadline_by.run(now + _DEADLINE_IS_NEAR))

        # If another process has got through since, only this process's route to the front is broken.
        failure = self._first_failure
        failure = failure if failure and failure.ended > front.worked_at else None
        self._is_failing = front.is_down or failure is not None
        sockets_count = failure is not None and frame_at > failure.ended + _SOCKETS_LINGER
        heard_at = max(at if at <= now else 0 for at in (request_at, frame_at if sockets_count else 0))
        if front.is_down:
            _hold_heartbeat_back(front)
        self._note_success(front, check.began if check and check.worked else 0, heard_at)
        if check and failure:
            self._note_failure(front, failure, check)
        self._heard_at = heard_at

    def _note_success(self, front: Front, worked_at: int, heard_at: int) -> None:
        row = Front.objects.filter(url=self._url)
        if worked_at > front.worked_at:
            row.filter(worked_at__lt=worked_at).update(worked_at=worked_at)
        if (reached_at := max(worked_at, heard_at)) > front.reached_at:
            row.filter(reached_at__lt=reached_at).update(reached_at=reached_at, is_down=False)
            front.reached_at = reached_at

    def _note_failure(self, front: Front, first: Check, latest: Check) -> None:
        row = Front.objects.filter(url=self._url, worked_at=front.worked_at)
        if first.ended + SHORTEST_OUTAGE_MS < self._heard_at <= latest.began:
            # Checks failed both before and after a client got through, so clients use some other route.
            if row.delete()[0]:
                logger.warning(
                    "%s no longer leads here, but clients are heard. Until it does, deadlines run "
                    "even if the proxy or the network is down.",
                    self._url,
                )
            return
        has_lasted = latest.ended - max(first.began, front.reached_at) >= SHORTEST_OUTAGE_MS
        unchanged = row.filter(reached_at=front.reached_at, is_down=False)
        if has_lasted and latest.began > front.reached_at and unchanged.update(is_down=True):
            logger.warning("%s does not lead here, and no client is heard. Deadlines wait.", self._url)
            _hold_heartbeat_back(front)


def _hold_heartbeat_back(front: Front) -> None:
    ServiceHeartbeat.objects.filter(id=1, beat_at__gt=front.reached_at).update(beat_at=front.reached_at)
