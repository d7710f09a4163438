"""What staff type or paste into a search box: an id, a label that a page shows, or a part of a name."""

import re
import unicodedata

from django.db.models import Q, QuerySet

from players.models import DELETED_NAME, Player

_MAX_LISTED_IDS = 400
_ID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)


def normalize(term: str) -> str:
    return unicodedata.normalize("NFC", term).strip()


def identified_by(term: str, kind: str) -> Q:
    """The row whose id is in the term, as in a page's address, or whose label it is, as in "Run 1a2b3c4d"."""
    if whole := _ID.search(term):
        return Q(pk=whole[0])
    label = re.fullmatch(rf"(?:{kind}\s*)?([0-9a-f]{{8}})", term.strip().lower())
    return Q(pk__endswith=label[1]) if label else Q(pk__in=[])


def players_matching(term: str) -> QuerySet[Player]:
    found = identified_by(term, "player")
    if normalize(term).lower() == DELETED_NAME.lower():
        found |= Q(deleted_at__isnull=False)
    return Player.objects.filter(found if _ID.search(term) else found | Q(name__icontains=normalize(term)))


def held_by_player(term: str, *columns: str) -> Q:
    """Rows with a matching player in one of the columns."""
    ids = players_matching(term).values_list("id", flat=True)
    # A short list of ids lets the database use the columns' indexes. If many players match, a subquery is
    # quick too, since the newest rows soon fill a page.
    few = list(ids[: _MAX_LISTED_IDS + 1])
    found = Q()
    for column in columns:
        found |= Q(**{f"{column}__in": few if len(few) <= _MAX_LISTED_IDS else ids})
    return found
