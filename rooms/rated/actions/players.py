"""What a ban or a deletion does to a player's rated play."""

from uuid import UUID

from django.db import transaction

from core.pruning import delete_batch
from players.models import Player
from rooms.rated.actions import flags, ranking, refunds
from rooms.rated.models import Flag, Rating


def settle_ban(player: Player, refund: bool) -> None:
    ratings = ranking.lock_ratings([player.id])
    flags.close_on_ban(player)
    if refund:
        refunds.mark_opponents(player)
    ranking.unlist(ratings)


def erase_ratings(player: Player) -> None:
    """Takes a deleted player's ratings off the list for good, and deletes their flags."""
    # Locked first, so that no verdict or review raises a new flag during the deletion.
    ranking.unlist(ranking.lock_ratings([player.id]))
    Flag.objects.filter(player=player).delete()


@transaction.atomic
def erase_some_boards(player_id: UUID) -> bool:
    """Deletes a batch of boards with their rating changes, and each rating once it has no boards left."""
    # Locked, so that no verdict, review or refund adds a row to a board that is being deleted.
    for rating in Rating.objects.filter(player=player_id).order_by("rules").select_for_update():
        if delete_batch(rating.boards.order_by("id")):
            return True
        rating.delete()
    return False
