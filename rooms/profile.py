"""The rooms' part of `/me`."""

from dataclasses import dataclass

from players.models import Player
from rooms import store


@dataclass(frozen=True)
class RoomsProfile:
    """`active_rooms` has the codes of your lobbies and games in play, newest first."""

    active_rooms: list[str]


def rooms_profile(player: Player) -> RoomsProfile:
    return RoomsProfile(store.live_codes(player.id))
