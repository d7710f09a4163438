"""How a contest's requests are timed from their arrival, and which outages it is given back."""

from uuid import UUID

from django.conf import settings
from django.db.models import Min

from core import clock
from core.outages.arrivals import Arrivals, TimedLane
from core.outages.judging import DeadlineWaits, known_until, merge_outages, outages_under_way
from core.outages.models import ServiceHeartbeat
from games.contests import store
from games.contests.models import Contest, ContestOutage
from games.contests.queries import read_code
from mastermind.outages import Outage


def certain_until() -> int:
    """Every guess that arrived before this time has been stored, or its failure has."""
    beat_at = _last_heartbeat()
    return clock.now() if beat_at is None else min(known_until(beat_at), clock.now())


def outages_since(contest_id: UUID, instant: int) -> tuple[Outage, ...]:
    beat_at = _last_heartbeat()
    unstored = () if beat_at is None else outages_under_way(beat_at, clock.now())
    return merge_outages([*store.outages_after(contest_id, instant), *((o.start, o.end) for o in unstored)])


def outages_needed_since(cutoff: int) -> int:
    """A contest's end is worked out afresh from every outage since its start."""
    playing = Contest.objects.filter(wake_at__isnull=False)
    return min(cutoff, int(playing.aggregate(since=Min("starts_at", default=cutoff))["since"]))


def drop_future_outages(now: int) -> None:
    ContestOutage.objects.filter(end__gt=now).delete()


def _last_heartbeat() -> int | None:
    """None if no server has ever run on this database."""
    return ServiceHeartbeat.objects.values_list("beat_at", flat=True).first()


def _store_outages(failed: dict[str, int], now: int) -> None:
    playing = Contest.objects.filter(code__in=failed, status="playing").only("code")
    ContestOutage.objects.bulk_create(
        ContestOutage(contest=contest, start=failed[contest.code], end=now) for contest in playing
    )


arrivals = Arrivals(read_code, _store_outages)
# A lane apart from the rooms', so that a crowd's guesses never queue before a race's.
CONTEST_STEPS = TimedLane("contest-steps", settings.THREADS, arrivals, concurrency=1)
# For `hello` frames and reads of one contest, without which an entrant cannot play. The wait is long because
# all sockets reconnect after a restart, and queueing them costs less than having them retry.
CONTEST_READS = TimedLane("contest-reads", max(1, settings.THREADS // 4), arrivals, longest_wait=8)
retry_until_judged = DeadlineWaits(settings.THREADS, "contest").retry_until_judged
