"""What a ban or a deletion does to a player's solo play."""

from uuid import UUID

from core.pruning import delete_batch
from games.actions.ranking import set_listed
from games.models import Best, Run, Standing
from players.models import Player


def unlist(player: Player) -> None:
    set_listed(player, False)


def relist(player: Player) -> None:
    set_listed(player, player.deleted_at is None)


def erase_runs(player: Player) -> None:
    """Erases what the runs have earned. They themselves follow in batches."""
    unlist(player)
    for owned in (Standing, Best):
        owned.objects.filter(player=player).delete()


def erase_some_runs(player_id: UUID) -> bool:
    return delete_batch(Run.objects.filter(player=player_id).order_by("id"))
