"""Giving back the rating that players lost to one who is then banned.

The ban only marks the boards. Each is then refunded in a short transaction of its own, so a ban never holds
many players' ratings, and a process that dies halfway leaves the rest to another.
"""

from django.db import transaction
from django.db.models import Q, QuerySet

from core import clock
from mastermind.instants import DAY
from players.models import Player
from rooms.rated.actions import ranking
from rooms.rated.models import RatedBoard, Rating, RatingChange

REFUNDED_FOR = 30 * DAY
_BATCH = 20


def mark_opponents(banned: Player) -> None:
    """Games in play are marked too, since they may yet be lost."""
    recent = Q(finished_at__gt=clock.now() - REFUNDED_FOR) | Q(finished_at=None)
    rooms = RatedBoard.objects.filter(recent, rating__player=banned).values("room_id")
    RatedBoard.objects.filter(room_id__in=rooms, opponent_id=banned.id).update(refundable=True)
    transaction.on_commit(refund_some, robust=True)


def refund_some() -> bool:
    """Refunds a batch of marked boards. Says whether more may be left."""
    due = list(_due().order_by("id").values_list("id", "rating_id")[:_BATCH])
    for board_id, rating_id in due:
        with transaction.atomic():
            rating = Rating.objects.filter(id=rating_id).select_for_update(no_key=True).first()
            if rating and (board := _due().filter(id=board_id).first()):
                refund(rating, board, clock.now())
                ranking.relist([rating])
    return len(due) == _BATCH


def refund(rating: Rating, board: RatedBoard, now: int) -> None:
    """Call it with the rating locked. The loss stays in the record, and the deviation is unchanged."""
    before = rating.value
    rating.value, board.gain = before - board.gain, 0
    rating.save(update_fields=["value"])
    board.save(update_fields=["gain"])
    RatingChange.note("refund", rating, board, before, now)


def _due() -> QuerySet[RatedBoard]:
    return RatedBoard.objects.filter(refundable=True, gain__lt=0)
