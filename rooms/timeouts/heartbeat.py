"""Twice a second each process says how far it has answered, and stores the outages that it can see.

No transaction is used, so a frozen process holds no lock here. Outages are stored before the marks that let
a deadline be judged, and one that is stored twice is counted once.
"""

import logging
from uuid import UUID

from core import clock
from core.bus import bus
from core.lanes import Lane
from core.server import front
from mastermind.instants import DAY, SECOND
from mastermind.room.state import IN_PLAY
from rooms.models import Front, Outage, Process, Pulse, Room
from rooms.timeouts import SHORTEST_OUTAGE_MS, reachability
from rooms.timeouts.arrivals import arrivals

BEAT_SECONDS = 0.5
LEASE = 8 * SECOND  # A process's sockets count as open for this long after its last beat.
KEEP_LAPSED = DAY  # A process that was only cut off finds its sockets still listed.
_LANE = Lane("heartbeat", 1, timeout=None)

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
        answered_until, failed = arrivals.take_report()
        try:
            await _LANE.run(self.store, answered_until, failed)
            self._failing = False
        except BaseException:
            self._failing = True
            for code, since in failed.items():
                arrivals.note_failure(code, since)
            raise

    async def end(self) -> None:
        await self.beat()
        await _LANE.run(Process.objects.filter(id=self.process_id).delete)

    def stop_listening(self) -> None:
        """From now on this process does not say that the service is up, since it lets nobody in."""
        self.listening = False

    def trouble(self) -> str | None:
        is_stuck = self.beat_at is not None and clock.now() - self.beat_at > LEASE
        return "The database cannot be written to." if self._failing or is_stuck else None

    def silent_since(self, now: int) -> int | None:
        """When this process last answered, if it has since been frozen, overloaded or unable to write."""
        is_silent = self.beat_at is not None and now - self.beat_at > SHORTEST_OUTAGE_MS
        return self.answered_until if is_silent else None

    def store(self, answered_until: int, failed: dict[str, int]) -> None:
        now = clock.now()
        self.front_is_down = reachability.is_down()
        can_be_reached = self.listening and not self.front_is_down
        pulse, _ = Pulse.objects.get_or_create(id=1, defaults={"beat_at": now})
        if pulse.beat_at > clock.now() + SHORTEST_OUTAGE_MS:
            _forget_the_future(now)
        self._store_general_outage(pulse, can_be_reached, now)
        if failed:
            rooms = Room.objects.filter(code__in=failed, status__in=IN_PLAY).only("code")
            Outage.objects.bulk_create(Outage(room=room, start=failed[room.code], end=now) for room in rooms)
        self._renew_lease(answered_until, now)
        if can_be_reached:
            Pulse.objects.filter(id=1, beat_at__lt=now).update(beat_at=now)
        self.beat_at, self.answered_until = now, answered_until

    def _store_general_outage(self, pulse: Pulse, can_be_reached: bool, now: int) -> None:
        # A process that has fallen silent may be holding a step of any room.
        silent = Process.objects.filter(
            answered_until__isnull=False, expires_at__lt=now + LEASE - SHORTEST_OUTAGE_MS
        )
        marks = dict(silent.values_list("id", "answered_until"))
        nobody_listened = can_be_reached and now - pulse.beat_at > SHORTEST_OUTAGE_MS
        starts = [*marks.values(), self.silent_since(now), pulse.beat_at if nobody_listened else None]
        if (start := min(filter(None, starts), default=None)) is None:
            return
        logger.warning("The service was not whole for %d ms. Games in play get that time back.", now - start)
        Outage.objects.create(start=start, end=now)
        Pulse.objects.filter(id=1, last_outage_end__lt=now).update(last_outage_end=now)
        silent.filter(id__in=marks).update(answered_until=None)

    def _renew_lease(self, answered_until: int, now: int) -> None:
        marks = {"expires_at": now + LEASE, "answered_until": answered_until}
        if not Process.objects.filter(id=self.process_id).update(**marks):
            Process.objects.filter(expires_at__lt=now - KEEP_LAPSED).delete()
            Process.objects.create(id=self.process_id, **marks)


def _forget_the_future(now: int) -> None:
    """Drops the marks that were made before the clock was put back."""
    logger.warning("The clock has gone back, or this machine's is behind another's.")
    Outage.objects.filter(end__gt=now).delete()
    Process.objects.filter(expires_at__gt=now + LEASE).update(expires_at=now, answered_until=None)
    Front.objects.filter(reached_at__gt=now).update(worked_at=now, reached_at=now)
    Pulse.objects.filter(id=1, last_outage_end__gt=now).update(last_outage_end=now)
    Pulse.objects.filter(id=1).update(beat_at=now)


heartbeat = Heartbeat(bus.process_id)
# They share the heartbeat's thread, which spares a database connection.
front_watches = [reachability.FrontWatch(url, _LANE) for url in front.addresses()]
