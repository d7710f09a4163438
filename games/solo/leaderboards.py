"""Reading the leaderboards. Every query reads a range of an index, so it stays fast as they grow."""

from datetime import date, timedelta

from django.db.models import Q, QuerySet, Sum

from games.solo.models import Period, Standing, Tally
from mastermind.instants import to_datetime
from mastermind.rule_sets import Rules
from players.models import Player


def leaderboard_key(rules: Rules, period: Period, now: int) -> str:
    if period == "all":
        return f"{rules}/all"
    return f"{rules}/{period}/{_first_day(period, now)}"


def standings_after(leaderboard: str, place: tuple[int, int] | None, count: int) -> list[Standing]:
    """The rows below a (score, tiebreak), or from the top."""
    rows = _listed(leaderboard).select_related("player").order_by("-score", "tiebreak")
    if place is None:
        return list(rows[:count])
    score, tiebreak = place
    tied = list(rows.filter(score=score, tiebreak__gt=tiebreak)[:count])
    return tied + list(rows.filter(score__lt=score)[: count - len(tied)])


def standing_of(player: Player, leaderboard: str) -> Standing | None:
    return next(iter(Standing.objects.filter(player=player, leaderboard=leaderboard, listed=True)), None)


def rank_of(standing: Standing) -> int:
    score, block = standing.score, standing.tiebreak // Tally.BLOCK_SIZE
    tallies = Tally.objects.filter(leaderboard=standing.leaderboard, score__gte=score)
    blocks_ahead = tallies.filter(Q(score__gt=score) | Q(block__lt=block))
    ahead_in_block = _listed(standing.leaderboard).filter(
        score=score, tiebreak__gte=block * Tally.BLOCK_SIZE, tiebreak__lt=standing.tiebreak
    )
    return 1 + int(blocks_ahead.aggregate(ahead=Sum("listed", default=0))["ahead"]) + ahead_in_block.count()


def _first_day(period: Period, now: int) -> date:
    day = to_datetime(now).date()
    return day - timedelta(days=day.weekday()) if period == "week" else day


def _listed(leaderboard: str) -> QuerySet[Standing]:
    return Standing.objects.filter(leaderboard=leaderboard, listed=True)
