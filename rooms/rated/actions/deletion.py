"""What a deletion does to a player's rated play."""

from players.models import Player
from rooms.rated.actions import ranking
from rooms.rated.models import Rating, SolverFlag


def erase_ratings(player: Player) -> None:
    # Locked first, so that no verdict or review adds a row behind the deletion.
    ranking.unlist(list(Rating.objects.filter(player=player).order_by("rules").select_for_update()))
    for owned in (Rating, SolverFlag):
        owned.objects.filter(player=player).delete()
