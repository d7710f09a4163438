from players.hooks import PagePart
from players.models import Player


def rooms_part(player: Player) -> PagePart:
    return PagePart(links="admin/rooms/player_links.html")
