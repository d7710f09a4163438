"""Works out, for games and offers that are already stored, what later ones record as they happen."""

import json
import time
from collections import Counter
from collections.abc import Iterator
from math import floor
from typing import Any

from django.db import migrations
from django.db.models import Case, Count, Exists, F, OuterRef, Q, Subquery, UUIDField, Value, When
from django.db.models.functions import Coalesce, Least, Length, Replace

OPPONENTS = 5
LISTED_FOR = 30 * 86_400_000
QUIT = ("gave_up", "absent")
GUESS = '"pegs"'
OPENING = 2
BATCH = 500


def describe_boards(apps: Any, schema_editor: Any) -> None:
    boards = apps.get_model("rooms", "RatedBoard").objects
    room = apps.get_model("rooms", "Room").objects.filter(id=OuterRef("room_id"))
    twin = boards.filter(room_id=OuterRef("room_id")).exclude(id=OuterRef("id"))
    # The twin is gone if its player was deleted, and the room if it was pruned.
    across = Case(
        When(seat="host", then=Subquery(room.values("guest"))), default=Subquery(room.values("host"))
    )
    opponent = Coalesce(Subquery(twin.values("rating__player")), across, output_field=UUIDField())

    # A board does not say whether its player gave up. They did not if the game was decided on its merits, or
    # they were within a guess of the opponent's score. With no twin, going past the opening must do.
    verdict = apps.get_model("rooms", "Verdict").objects.filter(room=OuterRef("room_id"))
    guesses = (Length("clues") - Length(Replace("clues", Value(GUESS)))) / len(GUESS)
    to_match = Subquery(twin.filter(played_out=True).annotate(guesses=guesses).values("guesses"))
    effort = Case(
        When(finished_at=None, then=Value("")),
        When(Q(played_out=True) | Q(result__in=("won", "drawn")), then=Value("tried")),
        When(Exists(verdict.filter(reason__in=("fewer_guesses", "faster"))), then=Value("tried")),
        When(guesses__gte=F("to_match") - 1, then=Value("tried")),
        When(~Exists(twin), guesses__gt=OPENING, then=Value("tried")),
        default=Value("gave_up"),
    )
    boards.alias(guesses=guesses, to_match=to_match).update(opponent_id=opponent, effort=effort)
    finished = boards.filter(finished_at__isnull=False)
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
    seen = (
        apps.get_model("players", "Device")
        .objects.filter(player=OuterRef("player"))
        .order_by("-last_seen_at")
    )
    tallies: Counter[tuple[str, int]] = Counter()
    for batch in batches(earned.annotate(seen=Subquery(seen.values("last_seen_at")[:1]))):
        listings = []
        for row in batch:
            if (
                row.seen
                and (until := min(row.settled_until, round(row.seen.timestamp() * 1000) + LISTED_FOR)) > now
            ):
                listings.append((until, floor(row.value), row.id))
                tallies[row.rules, floor(row.value)] += 1
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE rooms_rating SET listed_until = %s, listed_at = %s WHERE id = %s", listings
            )
    tally.objects.bulk_create(tally(rules=r, point=point, listed=n) for (r, point), n in tallies.items())


def note_offers(apps: Any, schema_editor: Any) -> None:
    offer = apps.get_model("rooms", "RematchOffer")
    finished = apps.get_model("rooms", "Room").objects.filter(status="finished")
    for maker, rival in (("host", "guest"), ("guest", "host")):
        for rooms in batches(finished.filter(state__contains=f'"offered":["{maker}"]')):
            offer.objects.bulk_create(
                offer(
                    room=room,
                    maker_id=getattr(room, f"{maker}_id"),
                    rival_id=getattr(room, f"{rival}_id"),
                    seen_at=room.changed_at if has_short_turns(room) else None,
                )
                for room in rooms
            )
    # A block now ends an offer. Ending one takes an event, which the job that lets them lapse will write.
    blocks = apps.get_model("players", "Block").objects
    for one, another in (("maker", "rival"), ("rival", "maker")):
        block = blocks.filter(player=OuterRef(one), blocked=OuterRef(another))
        offer.objects.filter(Exists(block)).update(seen_at=0)


def has_short_turns(room: Any) -> bool:
    return bool(json.loads(room.state)["data"]["settings"]["turn_seconds"] <= 300)


def batches(rows: Any) -> Iterator[list[Any]]:
    """Without server-side cursors, `iterator` would fetch every row at once."""
    rest = rows = rows.order_by("id")
    while batch := list(rest[:BATCH]):
        yield batch
        rest = rows.filter(id__gt=batch[-1].id)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0007_earned_ratings")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (describe_boards, list_ratings, note_offers)
    ]
