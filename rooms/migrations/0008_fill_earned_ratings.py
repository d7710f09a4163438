"""Works out, for games and offers that are already stored, what later ones record as they happen."""

import json
import time
from collections import Counter
from math import floor
from typing import Any

from django.db import migrations
from django.db.models import Case, Count, Exists, Max, OuterRef, Q, Subquery, UUIDField, Value, When
from django.db.models.functions import Coalesce, Least, Length, Replace

OPPONENTS = 5
LISTED_FOR = 30 * 86_400_000
QUIT = ("gave_up", "absent")
GUESS = '"pegs"'


def describe_boards(apps: Any, schema_editor: Any) -> None:
    boards = apps.get_model("rooms", "RatedBoard").objects
    room = apps.get_model("rooms", "Room").objects.filter(id=OuterRef("room_id"))
    twin = boards.filter(room_id=OuterRef("room_id")).exclude(id=OuterRef("id"))
    # The twin is gone if its player was deleted, and the room if it was pruned.
    for seat, other in (("host", "guest"), ("guest", "host")):
        sources = Subquery(twin.values("rating__player")), Subquery(room.values(other))
        boards.filter(seat=seat).update(opponent_id=Coalesce(*sources, output_field=UUIDField()))

    # A board does not say whether it ended in a fault, so only a very short lost one is taken for given up.
    finished = boards.filter(finished_at__isnull=False)
    guesses = (Length("clues") - Length(Replace("clues", Value(GUESS)))) / len(GUESS)
    short = Q(result__in=("lost", "void"), played_out=False, guesses__lt=3)
    finished.alias(guesses=guesses).update(
        effort=Case(When(short, then=Value("gave_up")), default=Value("tried"))
    )
    walkover = Case(When(result="won", played_out=False, then=Value("gave_up")), default=Value("tried"))
    finished.update(opponent_effort=Coalesce(Subquery(twin.values("effort")), walkover))

    contested = boards.filter(rating=OuterRef("id"), result__in=("won", "drawn", "lost"))
    contested = contested.exclude(effort__in=QUIT).exclude(opponent_effort__in=QUIT)
    met = contested.values("rating").annotate(met=Count("opponent_id", distinct=True)).values("met")
    apps.get_model("rooms", "Rating").objects.update(opponents=Least(Coalesce(Subquery(met), 0), OPPONENTS))


def list_ratings(apps: Any, schema_editor: Any) -> None:
    rating, tally = apps.get_model("rooms", "Rating"), apps.get_model("rooms", "RatingTally")
    flagged = apps.get_model("rooms", "SolverFlag").objects.filter(player=OuterRef("player"), status="open")
    now = time.time() * 1000
    earned = rating.objects.filter(
        ~Exists(flagged), settled_until__gt=now, opponents=OPPONENTS, player__banned_at=None
    )
    rows = earned.values_list("id", "rules", "value", "settled_until")
    listings = []
    tallies: Counter[tuple[str, int]] = Counter()
    for key, rules, value, settled_until, seen in rows.annotate(Max("player__devices__last_seen_at")):
        if seen and (until := min(settled_until, round(seen.timestamp() * 1000) + LISTED_FOR)) > now:
            listings.append((until, floor(value), key))
            tallies[rules, floor(value)] += 1
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE rooms_rating SET listed_until = %s, listed_at = %s WHERE id = %s", listings
        )
    tally.objects.bulk_create(tally(rules=r, point=point, listed=n) for (r, point), n in tallies.items())


def note_offers(apps: Any, schema_editor: Any) -> None:
    offer = apps.get_model("rooms", "RematchOffer")
    finished = apps.get_model("rooms", "Room").objects.filter(status="finished")
    for maker, rival in (("host", "guest"), ("guest", "host")):
        for room in finished.filter(state__contains=f'"offered":["{maker}"]').iterator():
            is_live = json.loads(room.state)["data"]["settings"]["turn_seconds"] <= 300
            offer.objects.create(
                room=room,
                maker_id=getattr(room, f"{maker}_id"),
                rival_id=getattr(room, f"{rival}_id"),
                seen_at=room.changed_at if is_live else None,
            )


class Migration(migrations.Migration):
    dependencies = [("rooms", "0007_earned_ratings")]

    operations = [migrations.RunPython(step) for step in (describe_boards, list_ratings, note_offers)]
