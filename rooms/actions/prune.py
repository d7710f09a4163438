"""Deleting what nobody will ask for again, in short transactions that live play never waits long for."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from django.db import transaction
from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from games.leaderboards import leaderboard_key
from games.models import Period, Player, Run, Standing, Tally
from games.runtime import clock
from mastermind.instants import DAY, to_datetime
from mastermind.pegs import RULE_SETS
from mastermind.room.state import IN_PLAY
from rooms.actions.presence import KEEP_LAPSED
from rooms.models import Dispute, Outage, Process, Room, RoundTrips
from rooms.queries import LIVE, live_sockets

_PASSING_PERIODS: tuple[Period, ...] = ("week", "day")
_PAUSE_SECONDS = 0.05  # SQLite's waiting writers poll for their turn, and must find a gap.


@dataclass(frozen=True)
class Waste:
    """Rows of one kind. `key` is an indexed column to work through them by."""

    name: str
    rows: QuerySet[Any]
    key: str = "id"


def find_waste(days: int, finished_days: int | None) -> list[Waste]:
    """In the order to delete them, since rooms hold on to their players."""
    now = clock.now()
    cutoff = now - days * DAY
    doomed = {"closed rooms": _old_rooms("closed", cutoff)}
    if finished_days is not None:
        doomed["finished games"] = _old_rooms("finished", now - finished_days * DAY)
    staying = Room.objects.filter(*(~condition for condition in doomed.values()))
    in_live_room = Exists(Room.objects.filter(id=OuterRef("room_id"), status__in=LIVE))
    past = _past_leaderboards(cutoff)
    return [
        Waste("round trips", RoundTrips.objects.filter(~in_live_room), "room_id"),
        *(Waste(name, Room.objects.filter(condition)) for name, condition in doomed.items()),
        Waste("unused guests", _unused_guests(cutoff, staying)),
        Waste("past standings", Standing.objects.filter(past)),
        Waste("past tallies", Tally.objects.filter(past)),
        Waste("outages", _spent_outages(cutoff)),
        Waste("dead processes", Process.objects.filter(expires_at__lt=now - KEEP_LAPSED)),
    ]


def delete(waste: Waste, batch: int) -> Iterator[int]:
    """Gives the count of each batch as it is committed. A row that is in use is left for the next run."""
    model, key = waste.rows.model, waste.key
    keys = remaining = waste.rows.order_by(key).values_list(key, flat=True)
    while chosen := list(remaining[:batch]):
        with transaction.atomic():
            free = model.objects.filter(**{f"{key}__in": chosen}).select_for_update(skip_locked=True)
            # Judged again under the lock: a dispute or a game may have begun since they were chosen.
            _, counts = waste.rows.filter(**{f"{key}__in": list(free.values_list(key, flat=True))}).delete()
        yield counts.get(model._meta.label, 0)
        remaining = keys.filter(**{f"{key}__gt": chosen[-1]})
        time.sleep(_PAUSE_SECONDS)


def _old_rooms(status: str, cutoff: int) -> Q:
    disputed = Exists(Dispute.objects.filter(room=OuterRef("id")))
    watched = Exists(live_sockets().filter(room=OuterRef("id")))
    return Q(~disputed, ~watched, status=status, changed_at__lt=cutoff)


def _unused_guests(cutoff: int, rooms: QuerySet[Room]) -> QuerySet[Player]:
    player = OuterRef("id")
    uses = (
        rooms.filter(host=player),
        rooms.filter(guest=player),
        Run.objects.filter(player=player),
        live_sockets().filter(player=player),
    )
    old = Player.objects.filter(created_at__lt=to_datetime(cutoff), banned_at=None)
    return old.filter(*(~Exists(use) for use in uses))


def _past_leaderboards(cutoff: int) -> Q:
    past = Q()
    for rules, period in product(RULE_SETS, _PASSING_PERIODS):
        oldest_kept = leaderboard_key(rules, period, cutoff)
        past |= Q(leaderboard__startswith=f"{rules}/{period}/", leaderboard__lt=oldest_kept)
    return past


def _spent_outages(cutoff: int) -> QuerySet[Outage]:
    # A game that has not moved since an outage has yet to be given that time back.
    playing = Room.objects.filter(wake_at__isnull=False, status__in=IN_PLAY)
    stillest = playing.aggregate(since=Min("changed_at", default=cutoff))["since"]
    return Outage.objects.filter(end__lt=min(cutoff, stillest))
