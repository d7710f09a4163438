"""The queue's rules against players who keep aborting games, and against two who keep meeting."""

from collections.abc import Collection
from math import ceil
from uuid import UUID

from django.db.models import Count

from mastermind.instants import DAY, SECOND
from mastermind.rating.pairing import RATED_GAMES_A_DAY, Pairs
from mastermind.refusal import Refusal
from rooms.rated.models import RatedBoard
from rooms.rated.queries import counted_boards

ABORTS_AN_HOUR = 3
BARRED_FOR = 300 * SECOND
_HOUR = 3600 * SECOND


def refuse_if_aborting(player_id: UUID, now: int) -> None:
    recent = RatedBoard.objects.filter(rating__player=player_id, finished_at__gt=now - BARRED_FOR - _HOUR)
    aborts = recent.filter(effort="absent", result="void").order_by("-finished_at")
    times = [at or 0 for at in aborts.values_list("finished_at", flat=True)[:ABORTS_AN_HOUR]]
    if len(times) == ABORTS_AN_HOUR and times[0] - times[-1] < _HOUR and now < times[0] + BARRED_FOR:
        wait = ceil((times[0] + BARRED_FOR - now) / SECOND)
        detail = f"You left {ABORTS_AN_HOUR} games unplayed within an hour. You can queue again in {wait} s."
        raise Refusal("rate_limited", detail, retry_after=wait)


def met_often(player_ids: Collection[str], now: int) -> Pairs:
    """The pairs among these players whose next game would not be rated."""
    ids = list(map(UUID, player_ids))
    boards = counted_boards().filter(rating__player__in=ids, opponent_id__in=ids, finished_at__gt=now - DAY)
    pairs = boards.values_list("rating__player", "opponent_id").annotate(games=Count("*"))
    return {frozenset((str(one), str(other))) for one, other, _ in pairs.filter(games__gte=RATED_GAMES_A_DAY)}
