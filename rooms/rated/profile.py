"""Rated play's part of `/me`."""

from dataclasses import dataclass

from players.models import Player
from rooms.rated.queries import RatingView, ratings_of


@dataclass(frozen=True)
class RatedProfile:
    """`ratings` has a key for each rule set that you have played rated."""

    ratings: dict[str, RatingView]


def rated_profile(player: Player) -> RatedProfile:
    return RatedProfile(ratings_of(player.id))
