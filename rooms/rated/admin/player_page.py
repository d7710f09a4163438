from players.hooks import PagePart
from players.models import Player
from rooms.rated.queries import ratings_of


def ratings_part(player: Player) -> PagePart:
    context = {"ratings": ratings_of(player.id), "flags": player.flags.order_by("-id")}
    return PagePart(card="admin/rated/ratings.html", context=context)
