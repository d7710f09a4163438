"""Reading the leaderboards. Every query is an index range, whatever their size."""

from datetime import timedelta

from django.db.models import Q, QuerySet, Sum

from games.models import Period, Player, Standing, Tally
from mastermind.instants import to_datetime
from mastermind.pegs import Rules


def leaderboard_key(rules: Rules, period: Period, now: int) -> str:
    if period == "all":
        return f"{rules}/all"
    day = to_datetime(now).date()
    first_day = day - timedelta(days=day.weekday()) if period == "week" else day
    return f"{rules}/{period}/{first_day}"


def standings_after(leaderboard: str, place: tuple[int, int] | None, count: int) -> list[Standing]:
    """The rows below a (score, ticket), or from the top."""
    rows = _listed(leaderboard).select_related("player").order_by("-score", "ticket")
    if place is None:
        return list(rows[:count])
    score, ticket = place
    tied = list(rows.filter(score=score, ticket__gt=ticket)[:count])
    return tied + list(rows.filter(score__lt=score)[: count - len(tied)])


def standing_of(player: Player, leaderboard: str) -> Standing | None:
    return next(iter(player.standings.filter(leaderboard=leaderboard, listed=True)), None)


def rank_of(standing: Standing) -> int:
    score, block = standing.score, standing.ticket // Tally.TICKETS_PER_BLOCK
    tallies = Tally.objects.filter(leaderboard=standing.leaderboard, score__gte=score)
    blocks_ahead = tallies.filter(Q(score__gt=score) | Q(block__lt=block))
    ahead_in_block = _listed(standing.leaderboard).filter(
        score=score, ticket__gte=block * Tally.TICKETS_PER_BLOCK, ticket__lt=standing.ticket
    )
    return 1 + int(blocks_ahead.aggregate(ahead=Sum("listed", default=0))["ahead"]) + ahead_in_block.count()


def _listed(leaderboard: str) -> QuerySet[Standing]:
    return Standing.objects.filter(leaderboard=leaderboard, listed=True)
