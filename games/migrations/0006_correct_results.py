"""Corrects what was stored before: daily tallies that count banned and deleted players, and unmarked wins.

Boards and runs are read as JSON in format 1, the only one until now, so that later rules change nothing here.
"""

import json
from collections import Counter
from datetime import date, timedelta
from itertools import accumulate
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q

_FAILED = 0
_HINT_COST = 2000
_DAYS_IN = {"day": 1, "week": 7}


def recount_dailies(apps: Any, schema_editor: Any) -> None:
    alias, tally = schema_editor.connection.alias, apps.get_model("games", "DailyTally")
    boards = apps.get_model("games", "DailyBoard").objects.using(alias)
    boards.filter(player__banned_at__isnull=False).update(listed=False)
    finished = boards.exclude(status="playing").values_list("date", "status", "clues", "listed")
    counts: Counter[tuple[date, int]] = Counter()
    for day, status, clues, listed in finished.iterator():
        # A banned player's board adds 0, so that there is a tally for it to return to.
        counts[day, len(json.loads(clues)["data"]) if status == "cracked" else _FAILED] += int(listed)
    tally.objects.using(alias).delete()
    tally.objects.using(alias).bulk_create(
        (tally(date=day, guesses=guesses, players=players) for (day, guesses), players in counts.items()),
        batch_size=500,
    )


def mark_wins(apps: Any, schema_editor: Any) -> None:
    runs, bests, standings = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Run", "Best", "Standing")
    )
    wins = runs.filter(player=OuterRef("player"), rules=OuterRef("rules"), status="won")
    bests.filter(Exists(wins)).update(won=True)
    # Only a hint, which has a "hole", lets a run go further without raising its total.
    for run in runs.filter(Q(status="won") | Q(stage__gt=2, state__contains='"hole"')).iterator():
        made = standings.filter(
            player=run.player_id, leaderboard__startswith=f"{run.rules}/", score__in=_totals_held(run)
        )
        for standing in made.filter(stage__lte=run.stage, won=False):
            if _was_played_in(run, standing.leaderboard):
                standings.filter(id=standing.id).update(stage=run.stage, won=run.status == "won")


def _totals_held(run: Any) -> list[int]:
    stages = json.loads(run.state)["data"]["stages"]
    gains = (each["points"] - (_HINT_COST if each["hint"] else 0) for each in stages if each["points"])
    return list(accumulate(gains, lambda total, gain: max(0, total + gain), initial=0))[1:]


def _was_played_in(run: Any, leaderboard: str) -> bool:
    """A leaderboard is `<rules>/all`, or `<rules>/<period>/<first day>`."""
    _, period, *first_day = leaderboard.split("/")
    if period == "all":
        return True
    start = date.fromisoformat(first_day[0])
    last_played = date.max if run.status == "playing" else (run.finished_at or run.created_at).date()
    return bool(run.created_at.date() < start + timedelta(days=_DAYS_IN[period]) and last_played >= start)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_wins_and_closing_times"),
    ]

    operations = [
        migrations.RunPython(recount_dailies, migrations.RunPython.noop),
        migrations.RunPython(mark_wins, migrations.RunPython.noop),
    ]
