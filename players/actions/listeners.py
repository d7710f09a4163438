"""Records which process has each player's notification socket, so that only those processes are told."""

from collections.abc import Sequence
from uuid import UUID

from core import rate_limits
from core.bus import bus
from players.models import Listener, Player, Stream
from players.queries import authenticate, latest_seq


def add(listener_id: UUID, token: str) -> tuple[Player, int]:
    """Records a new socket. Returns the token's player, and the `seq` of their latest notification."""
    player = authenticate(token)
    rate_limits.spend("frames", str(player.id))
    Listener.objects.create(id=listener_id, process_id=bus.process_id, player=player)
    return player, latest_seq(player.id)


def remove(listener_ids: Sequence[UUID]) -> None:
    Listener.objects.filter(id__in=listener_ids).delete()


def remove_all() -> None:
    Listener.objects.filter(process_id=bus.process_id).delete()


def notified_since(instant: int) -> list[tuple[UUID, int]]:
    """The id and latest `seq` of each player with a socket here whose stream has grown since then."""
    here = Listener.objects.filter(process_id=bus.process_id).values("player")
    return list(Stream.objects.filter(player__in=here, changed_at__gte=instant).values_list("player", "seq"))
