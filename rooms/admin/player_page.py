from players.hooks import PagePart
from players.models import Player
from rooms.ratings import ratings_of


def rooms_part(player: Player) -> PagePart:
    context = {"ratings": ratings_of(player.id), "flags": player.solver_flags.order_by("-id")}
    return PagePart("admin/rooms/player_links.html", "admin/rooms/ratings.html", context)
