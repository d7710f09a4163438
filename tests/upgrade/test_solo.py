"""Dailies and won runs that release 830bed9 stored. Its last day is 6 January 2001."""

import pytest

from tests.support.clients import Player, refusal
from tests.support.rows import row
from tests.upgrade.upgraded import cut_to

pytestmark = pytest.mark.slow

TODAY = "2001-01-06"


def results(cracked_in=(), failed=0):
    return {"cracked": [cracked_in.count(guesses) for guesses in range(1, 9)], "failed": failed}


@pytest.mark.parametrize(
    ("role", "date", "now"),
    [
        ("ada", "2001-01-03", results([2])),
        ("ada", "2001-01-04", results([3], failed=1)),
        ("bo", "2001-01-04", results([3], failed=1)),
        ("ada", "2001-01-05", results([2], failed=1)),
        ("bo", "2001-01-05", results([2], failed=1)),
        ("ada", TODAY, None),
        ("bo", TODAY, results([3])),
    ],
)
def test_a_daily_reads_back_without_the_banned_and_the_deleted(upgraded, role, date, now):
    expected = upgraded.once_said(role, f"/daily/{date}") | {"results": now}
    del expected["server_time"]
    player = upgraded.players[role]
    assert cut_to(player.get(f"/daily/{date}"), expected) == expected
    (listed,) = [each for each in player.get("/dailies")["results"] if each["date"] == date]
    assert cut_to(listed, expected) == expected


def test_todays_daily_goes_on_and_an_unban_brings_boards_back(fresh):
    ada, code = fresh.ada, fresh.story["daily_code"]
    assert ada.get("/me")["time_zone"] == "UTC"
    daily = ada.post(f"/daily/{TODAY}/guess", number=2, pegs=code)["daily"]
    assert (daily["status"], daily["streak"], daily["best_streak"]) == ("cracked", 4, 4)
    assert daily["results"] == results([2, 3])
    too_late = fresh.bo.request("POST", "/daily/2001-01-04/guess", json={"number": 2, "pegs": row("RRRR")})
    assert refusal(too_late) == (409, "wrong_status")

    with fresh.staff("deputy") as deputy:
        deputy.submit(f"/admin/players/player/{fresh.players['banned'].id}/change/", "/unban/")
    assert [each["results"] for each in ada.get("/dailies")["results"]] == [
        results([2, 2, 3]),
        results([2, 2], failed=1),
        results([3], failed=2),
        results([2]),
    ]


def test_bests_say_who_has_won(upgraded):
    won = {
        (role, rules): best["won"]
        for role in ("ada", "bo", "hinted")
        for rules, best in upgraded.players[role].get("/me")["bests"].items()
    }
    assert won == {
        ("ada", "classic"): True,
        ("ada", "distinct"): False,
        ("bo", "classic"): False,
        ("bo", "advanced"): False,
        ("hinted", "advanced"): True,
    }


@pytest.mark.parametrize("period", ["all", "week", "day"])
def test_a_won_run_is_marked_though_its_score_came_earlier(upgraded, period):
    path = f"/leaderboards/advanced?period={period}"
    before = upgraded.once_said("hinted", path)["me"]
    assert (before["stage"], before["won"]) == (9, False)
    expected = before | {"stage": 10, "won": True}
    assert cut_to(upgraded.players["hinted"].get(path)["me"], expected) == expected
    classic = upgraded.ada.get(f"/leaderboards/classic?period={period}")["results"]
    assert [(each["player"]["name"], each["won"]) for each in classic] == [
        (upgraded.ada.name, True),
        (upgraded.bo.name, False),
    ]


def test_a_newcomer_ranks_after_the_old_player_whose_score_they_equal(fresh):
    newcomer = Player(fresh.http)
    run = newcomer.post("/runs", rules="classic")
    secret = fresh.deployment.stored("games_run", run["id"])["stages"][0]["secret"]
    newcomer.post(f"/runs/{run['id']}/guess", stage=1, number=1, pegs=secret)
    old, new = (player.get("/leaderboards/classic")["me"] for player in (fresh.bo, newcomer))
    assert [(each["rank"], each["score"]) for each in (old, new)] == [(2, 11_000), (3, 11_000)]
