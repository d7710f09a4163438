"""The rooms' part of `/me`."""

from dataclasses import dataclass

from players.models import Player
from rooms import store
from rooms.ratings import RatingView, ratings_of


@dataclass(frozen=True)
class RoomsProfile:
    """`active_rooms` has the codes of your lobbies and games in play, newest first.

    `ratings` has a key for each rule set that you have played rated.
    """

    active_rooms: list[str]
    ratings: dict[str, RatingView]


def rooms_profile(player: Player) -> RoomsProfile:
    return RoomsProfile(store.live_codes(player.id), ratings_of(player.id))
