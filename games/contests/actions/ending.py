"""The end of a contest. Finishing shows every code, so it waits until no guess can still count.

A guess that arrived in time may be queued in some process, or an outage may have yet to move `ends_at` on.
"""

import logging
from uuid import UUID

from django.db import transaction
from django.db.models import F

from core import clock
from core.database.connections import DATABASE_DOWN
from core.health import ping_database
from core.outages.judging import TooSoonToTell
from core.outages.models import ServiceHeartbeat
from games.contests import store, timing
from games.contests.actions.changes import announce, locked_contest, notify_entrants
from games.contests.models import Contest, ContestOutage
from mastermind.contest import end_time
from mastermind.instants import SECOND

BATCH = 100
_RETRY_AFTER_FAILURE = 10 * SECOND
_RECENT = 60 * SECOND

logger = logging.getLogger(__name__)


def end_early(code: str, host_id: UUID, arrived: int | None = None) -> None:
    """Returns once the contest has finished. After a 503 it is closed, and the timer will finish it."""
    with locked_contest(code) as contest:
        close(contest, host_id, arrived)
    timing.retry_until_judged(lambda: settle(code, host_id))


def close(contest: Contest, actor_id: UUID | None = None, at: int | None = None) -> bool:
    """Brings the end of a locked contest forward. Says whether it was still open."""
    if contest.status == "finished" or contest.ended_early:
        return False
    if contest.starts_at is None:
        finish(contest, actor_id)
    else:
        contest.ends_at = contest.wake_at = min(_end_of(contest), max(contest.starts_at, at or clock.now()))
        contest.ended_early = True
        contest.save()
    return True


def end_if_in_lobby(code: str) -> None:
    with locked_contest(code) as contest:
        if contest.status == "lobby":
            finish(contest)


def settle(code: str, actor_id: UUID | None = None) -> None:
    """Gives back lost time, and finishes the contest if its time is up. Raises TooSoonToTell if it may be."""
    with transaction.atomic():
        contest = Contest.objects.select_for_update(no_key=True).filter(code=code).first()
        if contest is None or contest.wake_at is None:
            return
        if contest.ends_at is None:
            if contest.wake_at <= clock.now():
                finish(contest)
            return
        certain_until, shown = timing.certain_until(), contest.ends_at
        # An outage is stored a moment after the time that it gives as its end, so this leaves a margin.
        contest.timed_at = max(contest.timed_at, clock.now() - SECOND)
        contest.ends_at = contest.wake_at = shown if contest.ended_early else _end_of(contest)
        if contest.ends_at <= certain_until:
            finish(contest, actor_id)
            return
        contest.save()
        if contest.ends_at != shown:
            announce(code)
    if contest.ends_at <= clock.now():
        raise TooSoonToTell


def finish(contest: Contest, actor_id: UUID | None = None) -> None:
    """Call it with the contest locked."""
    contest.status, contest.wake_at = "finished", None
    contest.ends_at = contest.ends_at or clock.now()
    contest.review_at = clock.now() if contest.entries.filter(played_out__gt=0).exists() else None
    contest.save()
    announce(contest.code)
    notify_entrants(contest, "contest.finished", actor_id)


def settle_due() -> int:
    """Deals with a batch of the contests whose time has come, and gives their number."""
    now = clock.now()
    if not store.any_due_by(now):
        return 0
    due = Contest.objects.filter(wake_at__lte=now).order_by("wake_at").values_list("code", flat=True)
    return sum(map(_try_settling, due[:BATCH]))


def retime_after_outages() -> None:
    """Moves `ends_at` on in a batch of contests that have had an outage, so that their players see it."""
    now = clock.now()
    latest = ServiceHeartbeat.objects.values_list("last_outage_end", flat=True).first() or 0
    playing = Contest.objects.filter(wake_at__isnull=False, status="playing")
    own = ContestOutage.objects.filter(end__gt=now - _RECENT, contest__timed_at__lt=F("end"))
    for stale in (
        playing.filter(timed_at__lt=min(latest, now)),
        playing.filter(id__in=own.values("contest")),
    ):
        for code in stale.order_by("wake_at").values_list("code", flat=True)[:BATCH]:
            _try_settling(code)


def _end_of(contest: Contest) -> int:
    assert contest.starts_at is not None
    return end_time(contest.starts_at, contest.seconds, timing.outages_since(contest.id, contest.starts_at))


def _try_settling(code: str) -> bool:
    try:
        settle(code)
    except TooSoonToTell:
        return False
    except Exception as error:
        if isinstance(error, DATABASE_DOWN):
            ping_database()  # This raises unless the trouble is the contest's own, such as a locked row.
        logger.error("The timer failed on contest %s: %r", code, error)
        _postpone(code)
    return True


@transaction.atomic
def _postpone(code: str) -> None:
    # Otherwise contests that always fail would stay first in every batch, and starve the rest.
    free = Contest.objects.filter(code=code, wake_at__lte=clock.now())
    held = free.select_for_update(skip_locked=True, no_key=True).values("id")
    Contest.objects.filter(id__in=held).update(wake_at=clock.now() + _RETRY_AFTER_FAILURE)
