from django.db import models

from players.models import Player
from rooms.models.rooms import Room


class RematchOffer(models.Model):
    """An offer that waits for an answer. The room's state has it too, but cannot be searched."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="+")
    # No constraints, so that a room never waits for whoever holds a player's row.
    maker = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    rival = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_constraint=False)
    # When the maker was last in the room, in milliseconds since 1970. Null for an offer that never lapses.
    seen_at = models.BigIntegerField(null=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "Offer of a rematch"
