"""What a ban does to a player's ratings."""

from players.models import Player
from rooms.rated.actions import flags, ranking, refunds


def settle_ban(player: Player, refund: bool) -> None:
    ratings = ranking.lock_ratings([player.id])
    flags.close_on_ban(player)
    if refund:
        refunds.mark_opponents(player)
    ranking.unlist(ratings)
