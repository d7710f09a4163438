"""Tells a player's rooms that their name has changed or gone."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q

from players.models import Player
from rooms.actions.presence import announce
from rooms.store import live_sockets


def announce_name(player: Player) -> None:
    # After the commit, so that a socket which opens meanwhile is either found here or reads the new name.
    transaction.on_commit(lambda: _recheck_rooms(player.id), robust=True)


def _recheck_rooms(player_id: UUID) -> None:
    sockets = live_sockets().filter(Q(room__host=player_id) | Q(room__guest=player_id))
    if watched := set(sockets.values_list("room__code", "process")):
        announce(list({code for code, _ in watched}), list({process for _, process in watched}))
