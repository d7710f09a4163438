"""The SQL of the ratings in `/me`."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from core.statements import Statement, key

_PLAYED = Statement("""
    SELECT rules, value, deviation, volatility, measured_at, wins, losses, draws, skill_boards, skill_loss
    FROM rooms_rating WHERE player_id = $1 AND wins + losses + draws > 0 ORDER BY rules""")


def played_ratings(player_id: UUID) -> Sequence[Any]:
    """A row for each rule set that the player has played rated."""
    return _PLAYED.rows(key(player_id))
