"""What staff type into a search box: an id, or a part of a player's name."""

import unicodedata
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import Player

_FEW = 400


def read_id(term: str) -> UUID | None:
    try:
        return UUID(term.strip())
    except ValueError:
        return None


def players_matching(term: str) -> QuerySet[Player]:
    if player_id := read_id(term):
        return Player.objects.filter(id=player_id)
    return Player.objects.filter(name__icontains=unicodedata.normalize("NFC", term).strip())


def held_by_player(term: str, *columns: str) -> Q:
    """Rows with this id, or with a matching player in one of the columns."""
    ids = players_matching(term).values_list("id", flat=True)
    # A few known ids are looked up in the columns' indexes. With many, the newest rows soon fill a page.
    few = list(ids[: _FEW + 1])
    found = Q(pk=row_id) if (row_id := read_id(term)) else Q()
    for column in columns:
        found |= Q(**{f"{column}__in": few if len(few) <= _FEW else ids})
    return found
