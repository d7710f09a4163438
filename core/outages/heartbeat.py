"""Twice a second each process renews its lease, and stores any outage that it has noticed.

No transaction is used, so a frozen process holds no lock here. Instead the writes are ordered: an outage is
stored before the times that allow a deadline to be judged. Two processes may store the same outage, which is
harmless because readers merge those that overlap.
"""

import logging
from collections.abc import Sequence
from uuid import UUID

from core import clock
from core.bus import bus
from core.lanes import Lane
from core.outages import SHORTEST_OUTAGE_MS, hooks, reachability
from core.outages.arrivals import Report
from core.outages.models import KEEP_EXPIRED, LEASE, Front, Outage, Process, ServiceHeartbeat

BEAT_SECONDS = 0.5
HEARTBEAT_LANE = Lane("heartbeat", 1, timeout=None)

logger = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, process_id: UUID) -> None:
        self.process_id = process_id
        self.listening = True
        self.front_is_down = False
        self.beat_at: int | None = None
        self.answered_until: int | None = None
        self._failing = False

    async def beat(self) -> None:
        reports = hooks.reports.run()
        try:
            await HEARTBEAT_LANE.run(self.store, reports)
            self._failing = False
        except BaseException:
            self._failing = True
            for report in reports:
                report.put_back()
            raise

    async def end(self) -> None:
        await self.beat()
        await HEARTBEAT_LANE.run(Process.objects.filter(id=self.process_id).delete)

    def stop_listening(self) -> None:
        """A process that accepts no connections keeps its lease, but no longer shows the service to be up."""
        self.listening = False

    def trouble(self) -> str | None:
        is_stuck = self.beat_at is not None and clock.now() - self.beat_at > LEASE
        return "The database cannot be written to." if self._failing or is_stuck else None

    def silent_since(self, now: int) -> int | None:
        """When this process last answered, if it has since been frozen, overloaded or unable to write."""
        is_silent = self.beat_at is not None and now - self.beat_at > SHORTEST_OUTAGE_MS
        return self.answered_until if is_silent else None

    def store(self, reports: Sequence[Report] = ()) -> None:
        now = clock.now()
        answered_until = min((report.answered_until for report in reports), default=now)
        self.front_is_down = reachability.is_down()
        can_be_reached = self.listening and not self.front_is_down
        service, _ = ServiceHeartbeat.objects.get_or_create(id=1, defaults={"beat_at": now})
        if service.beat_at > clock.now() + SHORTEST_OUTAGE_MS:
            _drop_future_times(now)
        self._store_any_outage(service, can_be_reached, now)
        for report in reports:
            report.store_failures(now)
        self._renew_lease(answered_until, now)
        if can_be_reached:
            ServiceHeartbeat.objects.filter(id=1, beat_at__lt=now).update(beat_at=now)
        self.beat_at, self.answered_until = now, answered_until

    def _store_any_outage(self, service: ServiceHeartbeat, can_be_reached: bool, now: int) -> None:
        # A process whose heartbeat has stopped may hold any player's request, so everyone is affected.
        silent = Process.objects.filter(
            answered_until__isnull=False, expires_at__lt=now + LEASE - SHORTEST_OUTAGE_MS
        )
        answered = dict(silent.values_list("id", "answered_until"))
        nobody_listened = can_be_reached and now - service.beat_at > SHORTEST_OUTAGE_MS
        starts = [*answered.values(), self.silent_since(now), service.beat_at if nobody_listened else None]
        if (start := min(filter(None, starts), default=None)) is None:
            return
        logger.warning("The service was not whole for %d ms. Games in play get that time back.", now - start)
        Outage.objects.create(start=start, end=now)
        ServiceHeartbeat.objects.filter(id=1, last_outage_end__lt=now).update(last_outage_end=now)
        silent.filter(id__in=answered).update(answered_until=None)

    def _renew_lease(self, answered_until: int, now: int) -> None:
        lease = {"expires_at": now + LEASE, "answered_until": answered_until}
        if not Process.objects.filter(id=self.process_id).update(**lease):
            Process.objects.filter(expires_at__lt=now - KEEP_EXPIRED).delete()
            Process.objects.create(id=self.process_id, **lease)


def _drop_future_times(now: int) -> None:
    """Resets the times that were stored before the clock was put back."""
    logger.warning("The clock has gone back, or this machine's is behind another's.")
    Outage.objects.filter(end__gt=now).delete()
    hooks.on_clock_put_back.run(now)
    Process.objects.filter(expires_at__gt=now + LEASE).update(expires_at=now, answered_until=None)
    Front.objects.filter(reached_at__gt=now).update(worked_at=now, reached_at=now)
    ServiceHeartbeat.objects.filter(id=1, last_outage_end__gt=now).update(last_outage_end=now)
    ServiceHeartbeat.objects.filter(id=1).update(beat_at=now)


heartbeat = Heartbeat(bus.process_id)
