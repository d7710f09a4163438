"""Corrects what was stored before: daily tallies that count banned and deleted players, and unmarked wins.

Boards and runs are read as JSON in format 1, the only one until now, so that later rules change nothing here.
"""

import json
from collections import defaultdict
from datetime import date, timedelta
from itertools import accumulate
from typing import Any

from django.db import migrations
from django.db.models import Case, Count, Exists, OuterRef, Q, Value, When
from django.db.models.functions import Length, Replace

_FAILED = 0
_HINT_COST = 2000
_DAYS_IN = {"day": 1, "week": 7}
_GUESS = '"pegs"'
_BATCH = 500


def recount_dailies(apps: Any, schema_editor: Any) -> None:
    alias, tally = schema_editor.connection.alias, apps.get_model("games", "DailyTally")
    boards = apps.get_model("games", "DailyBoard").objects.using(alias)
    boards.filter(player__banned_at__isnull=False).update(listed=False)
    made = (Length("clues") - Length(Replace("clues", Value(_GUESS)))) / len(_GUESS)
    finished = boards.exclude(status="playing").annotate(
        guesses=Case(When(status="cracked", then=made), default=_FAILED)
    )
    # A banned player's board adds 0, so that there is a tally for it to return to.
    counts = finished.values("date", "guesses").annotate(players=Count("id", filter=Q(listed=True)))
    tally.objects.using(alias).delete()
    tally.objects.using(alias).bulk_create((tally(**count) for count in counts), batch_size=_BATCH)


def mark_wins(apps: Any, schema_editor: Any) -> None:
    runs, bests, standings = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Run", "Best", "Standing")
    )
    wins = runs.filter(player=OuterRef("player"), rules=OuterRef("rules"), status="won")
    bests.filter(Exists(wins)).update(won=True)
    # Only a hint, which has a "hole", lets a run go further without raising its total.
    further = runs.filter(Q(status="won") | Q(stage__gt=2, state__contains='"hole"')).order_by("id")
    # In batches, since without server-side cursors `iterator` would fetch every row at once.
    batch = list(further[:_BATCH])
    while batch:
        _extend_standings(standings, batch)
        batch = list(further.filter(id__gt=batch[-1].id)[:_BATCH])


def _extend_standings(standings: Any, runs: list[Any]) -> None:
    """Takes each standing as far as the furthest of these runs that can have made it."""
    makers = defaultdict(list)
    for run in runs:
        for total in set(_totals_held(run)):
            makers[run.player_id, run.rules, total].append(run)
    theirs = standings.filter(player__in={run.player_id for run in runs}, won=False)
    moves = defaultdict(list)
    for key, player, leaderboard, score, stage in theirs.values_list(
        "id", "player", "leaderboard", "score", "stage"
    ):
        candidates = makers.get((player, leaderboard.partition("/")[0], score), ())
        ends = [(run.stage, run.status == "won") for run in candidates if _was_played_in(run, leaderboard)]
        if ends and max(ends) > (stage, False):
            moves[max(ends)].append(key)
    for (stage, won), keys in moves.items():
        standings.filter(id__in=keys).update(stage=stage, won=won)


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
