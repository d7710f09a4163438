"""What a ban or a deletion does to a player's solo play."""

from games.actions.ranking import set_listed
from games.models import Best, DailyBoard, Run, Standing
from players.models import Player


def unlist(player: Player) -> None:
    set_listed(player, False)


def relist(player: Player) -> None:
    set_listed(player, player.deleted_at is None)


def erase_runs(player: Player) -> None:
    unlist(player)
    for owned in (Standing, Best, Run, DailyBoard):
        owned.objects.filter(player=player).delete()
