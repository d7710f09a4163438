from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from core.pruning import Ages, Prunable
from games.contests.models import Contest, ContestOutage, Entry


def prunable(ages: Ages) -> list[Prunable]:
    old = Contest.objects.filter(_is_old(ages))
    return [
        # Before their contests, so that one transaction never deletes a thousand entries for each of them.
        Prunable("entries of old contests", Entry.objects.filter(contest__in=old)),
        Prunable("old contests", old),
        Prunable(
            "outages of single contests",
            ContestOutage.objects.filter(
                end__lt=ages.cutoff, contest__in=Contest.objects.filter(wake_at=None)
            ),
        ),
    ]


def reasons_to_keep(ages: Ages) -> list[QuerySet[Any]]:
    player = OuterRef("id")
    staying = Contest.objects.filter(~_is_old(ages))
    return [staying.filter(host=player), staying.filter(entries__player=player)]


def _is_old(ages: Ages) -> Q:
    """One that was never started or joined goes like a closed room, and any other like a finished game."""
    joined = Exists(Entry.objects.filter(contest=OuterRef("id")))
    old = Q(Q(starts_at=None) | ~joined, ends_at__lt=ages.cutoff)
    if ages.finished_cutoff is not None:
        old |= Q(ends_at__lt=ages.finished_cutoff)
    return Q(old, status="finished")
