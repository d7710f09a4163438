"""What release 830bed9 stored wrongly is put right, and the rest is kept."""

import json
from datetime import UTC, date, datetime

import pytest

from games.daily.models import DailyBoard, DailyTally
from games.solo.models import Best, Standing
from players.actions.players import unban
from tests.support.migrating import RELEASE_830BED9, stored_at

pytestmark = pytest.mark.slow

DAY, NOON = date(2026, 12, 25), datetime(2026, 12, 25, 12, tzinfo=UTC)
PEGS = ["red", "orange", "yellow", "green"]
MISS, CRACK = ({"pegs": PEGS, "answer": {"black": black, "white": 0}} for black in (1, 4))


def stored(data):
    return json.dumps({"v": 1, "data": data}, separators=(",", ":"))


def tallies():
    return dict(DailyTally.objects.filter(date=DAY, players__gt=0).values_list("guesses", "players"))


def test_tallies_lose_banned_and_deleted_players_and_boards_close_when_they_did(transactional_db):
    with stored_at(RELEASE_830BED9) as apps:
        players = apps.get_model("players", "Player").objects
        for name, status, clues in (
            ("Ada", "cracked", [MISS, CRACK]),
            ("Bo", "failed", [MISS] * 8),
            ("Cy", "playing", [MISS]),
            ("Banned", "cracked", [CRACK]),
        ):
            player = players.create(name=name, banned_at=NOON if name == "Banned" else None)
            board = {"player": player, "date": DAY, "status": status, "clues": stored(clues)}
            apps.get_model("games", "DailyBoard").objects.create(**board)
        for guesses, count in ((0, 2), (1, 1), (2, 51), (5, 3)):
            apps.get_model("games", "DailyTally").objects.create(date=DAY, guesses=guesses, players=count)
    assert tallies() == {0: 1, 2: 1}
    closing = datetime(2026, 12, 27, tzinfo=UTC)
    assert DailyBoard.objects.filter(closes_at__gte=closing, closes_at__lte=closing).count() == 4
    unban(player.id)
    assert tallies() == {0: 1, 1: 1, 2: 1}


def test_standings_and_bests_say_how_far_their_runs_went(transactional_db):
    def add_run(name, status, hinted, standings):
        """Each of ten stages earns 1,000, so a hint loses 1,000. A lost run fails the last."""
        player = apps.get_model("players", "Player").objects.create(name=name)
        stages = [
            {"stage": number, "limit": 2, "secret": PEGS, "clues": [CRACK], "points": 1000}
            | {"hint": {"hole": 1, "color": "red", "after": 0} if number in hinted else None}
            | ({"clues": [MISS, MISS], "points": 0} if (number, status) == (10, "lost") else {})
            for number in range(1, 11)
        ]
        total = sum(stage["points"] for stage in stages) - 2000 * len(hinted)
        run = {"rules": "classic", "status": status, "total": total}
        times = {"created_at": NOON, "finished_at": NOON}
        state = stored(run | {"stages": stages})
        apps.get_model("games", "Run").objects.create(player=player, stage=10, state=state, **run, **times)
        apps.get_model("games", "Best").objects.create(player=player, rules="classic", stage=10)
        for leaderboard, (score, stage) in standings.items():
            row = {"leaderboard": leaderboard, "score": score, "stage": stage, "ticket": 0}
            apps.get_model("games", "Standing").objects.create(player=player, **row)

    made = ("classic/all", "classic/week/2026-12-21", "classic/day/2026-12-25")
    not_made = ("distinct/all", "classic/day/2026-12-24", "classic/day/2026-12-26")
    with stored_at(RELEASE_830BED9) as apps:
        add_run("Hinted", "won", (9, 10), dict.fromkeys(made + not_made, (8000, 9)))
        add_run("Plain", "won", (), {"classic/all": (10_000, 10)})
        add_run("Once higher", "won", (), {"classic/all": (30_000, 5)})
        add_run("Lost", "lost", (9,), {"classic/all": (8000, 9)})
    assert set(Standing.objects.values_list("player__name", "leaderboard", "stage", "won")) == {
        *(("Hinted", leaderboard, 10, True) for leaderboard in made),
        *(("Hinted", leaderboard, 9, False) for leaderboard in not_made),
        ("Plain", "classic/all", 10, True),
        ("Once higher", "classic/all", 5, False),
        ("Lost", "classic/all", 10, False),
    }
    assert [best.player.name for best in Best.objects.filter(won=False)] == ["Lost"]
