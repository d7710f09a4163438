"""The SQL of the ratings in `/me`, and of the list's tallies."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from core.statements import Statement, sql_id

_PLAYED = Statement("""
    SELECT rules, value, deviation, volatility, measured_at, wins, losses, draws, skill_boards, skill_loss,
        opponents
    FROM rooms_rating WHERE player_id = %(player)s AND wins + losses + draws > 0 ORDER BY rules""")
_COUNT = Statement("""
    INSERT INTO rooms_ratingtally (rules, point, listed) VALUES (%(rules)s, %(point)s, %(change)s)
    ON CONFLICT (rules, point) DO UPDATE SET listed = rooms_ratingtally.listed + %(change)s""")


def played_ratings(player_id: UUID) -> Sequence[Any]:
    """A row for each rule set that the player has played rated."""
    return _PLAYED.rows(player=sql_id(player_id))


def add_to_tally(rules: str, point: int, change: int) -> None:
    _COUNT.rows(rules=rules, point=point, change=change)
