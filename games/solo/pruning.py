from itertools import product
from typing import Any

from django.db.models import OuterRef, Q, QuerySet

from core.pruning import Ages, Prunable
from games.solo.leaderboards import leaderboard_key
from games.solo.models import Period, Run, Standing, Tally
from mastermind.rule_sets import RULE_SETS

_PERIODS_THAT_END: tuple[Period, ...] = ("week", "day")


def prunable(ages: Ages) -> list[Prunable]:
    past = _past_leaderboards(ages.cutoff)
    return [
        Prunable("past standings", Standing.objects.filter(past)),
        Prunable("past tallies", Tally.objects.filter(past)),
    ]


def reasons_to_keep(ages: Ages) -> list[QuerySet[Any]]:
    return [Run.objects.filter(player=OuterRef("id"))]


def _past_leaderboards(cutoff: int) -> Q:
    past = Q()
    for rules, period in product(RULE_SETS, _PERIODS_THAT_END):
        oldest_kept = leaderboard_key(rules, period, cutoff)
        past |= Q(leaderboard__startswith=f"{rules}/{period}/", leaderboard__lt=oldest_kept)
    return past
