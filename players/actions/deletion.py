from uuid import UUID

from django.utils import timezone

from players import hooks
from players.actions.players import close_sockets, locked


def delete_player(player_id: UUID) -> None:
    """Erases a player. The tokens go last, so that a deletion which fails halfway can be sent again."""
    hooks.before_deletion.run(player_id)
    with locked(player_id) as player:
        player.name, player.deleted_at = "", player.deleted_at or timezone.now()
        player.save(update_fields=["name", "deleted_at"])
        hooks.on_erase.run(player)
        close_sockets()
