"""Who is online in a room. Each socket has a row, which counts for as long as its process holds its lease."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from core.bus import bus
from players.actions.players import locked
from players.models import Player
from players.queries import too_many_sockets
from rooms import socket_store


@dataclass(slots=True)
class RoomSocket:
    """One socket on one room."""

    code: str
    id: UUID = field(default_factory=uuid4)
    is_closed: bool = False


def arrive(socket: RoomSocket, player_id: str) -> None:
    socket_store.add_socket(socket.id, socket.code, player_id)
    most = settings.MAX_OPEN_SOCKETS
    if most and socket_store.count_sockets(player_id) > most:
        _refuse_if_surplus(socket, player_id, most)
    if socket.is_closed:
        # The socket closed while its row was being inserted, so the usual deletion may have run too early.
        depart([socket])


def depart(sockets: Sequence[RoomSocket]) -> None:
    socket_store.remove_sockets(socket.id for socket in sockets)
    codes = list({socket.code for socket in sockets})
    announce(codes, socket_store.audience_of(codes))


def announce(codes: list[str], audience: Sequence[UUID]) -> None:
    bus.publish({"kind": "presence", "codes": codes}, audience)


def _refuse_if_surplus(socket: RoomSocket, player_id: str, most: int) -> None:
    # Sockets that open together may all find themselves over the limit. Counting again under a lock, one at a
    # time, refuses only as many as necessary.
    with locked(player_id):
        if is_surplus := socket_store.count_sockets(player_id) > most:
            socket_store.remove_sockets([socket.id])
    if is_surplus:
        raise too_many_sockets(most)


def announce_name(player: Player) -> None:
    """Tells the sockets on a player's rooms that their name has changed or been erased."""
    # After the commit, so that a socket which opens meanwhile is either found here or reads the new name.
    transaction.on_commit(lambda: _recheck_rooms(player.id), robust=True)


def _recheck_rooms(player_id: UUID) -> None:
    sockets = socket_store.live_sockets().filter(Q(room__host=player_id) | Q(room__guest=player_id))
    if watched := set(sockets.values_list("room__code", "process")):
        announce(list({code for code, _ in watched}), list({process for _, process in watched}))
