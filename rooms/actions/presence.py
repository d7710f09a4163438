"""Which sockets are open. A socket is a row, which counts for as long as its process's heart beats."""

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
from rooms import store


@dataclass(slots=True)
class Visit:
    """One socket on one room."""

    code: str
    id: UUID = field(default_factory=uuid4)
    is_over: bool = False


def arrive(visit: Visit, player_id: str) -> None:
    store.add_socket(visit.id, visit.code, player_id)
    most = settings.MAX_OPEN_SOCKETS
    if most and store.count_sockets(player_id) > most:
        _refuse_if_surplus(visit, player_id, most)
    if visit.is_over:
        # The database was so slow that the socket gave up, and its departure may have come first.
        depart([visit])


def depart(visits: Sequence[Visit]) -> None:
    store.remove_sockets(visit.id for visit in visits)
    codes = list({visit.code for visit in visits})
    announce(codes, store.audience_of(codes))


def announce(codes: list[str], audience: Sequence[UUID]) -> None:
    bus.publish({"kind": "presence", "codes": codes}, audience)


def _refuse_if_surplus(visit: Visit, player_id: str, most: int) -> None:
    # Sockets that arrive together count each other. Leaving one at a time, just enough of them do.
    with locked(player_id):
        if is_surplus := store.count_sockets(player_id) > most:
            store.remove_sockets([visit.id])
    if is_surplus:
        raise too_many_sockets(most)


def announce_name(player: Player) -> None:
    """Tells the sockets on a player's rooms that their name has changed or been erased."""
    # After the commit, so that a socket which opens meanwhile is either found here or reads the new name.
    transaction.on_commit(lambda: _recheck_rooms(player.id), robust=True)


def _recheck_rooms(player_id: UUID) -> None:
    sockets = store.live_sockets().filter(Q(room__host=player_id) | Q(room__guest=player_id))
    if watched := set(sockets.values_list("room__code", "process")):
        announce(list({code for code, _ in watched}), list({process for _, process in watched}))
