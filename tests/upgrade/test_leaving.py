"""Players of release 830bed9 take their data and go."""

import pytest

from tests.support.clients import refusal
from tests.support.rated import history_of
from tests.support.services import wait_until
from tests.upgrade.upgraded import NO_OFFER, cut_to

pytestmark = pytest.mark.slow

OWNED = (
    "games_run",
    "games_best",
    "games_standing",
    "games_dailyboard",
    "players_notification",
    "players_block",
    "players_recoverykey",
    "rooms_rating",
)


def tables_holding(server, player):
    whose = f"player_id = '{player.id.replace('-', '')}'"
    return {table for table in OWNED if server.deployment.rows(f"SELECT 1 FROM {table} WHERE {whose}")}


def test_an_export_has_what_the_release_stored(fresh):
    ada, bo, cleo, traveller = (
        fresh.players[role].get("/me/export") for role in ("ada", "bo", "cleo", "traveller")
    )
    assert {run["id"] for run in ada["runs"]} == {fresh.story["runs"][name] for name in ("won", "live")}
    assert {room["code"] for room in ada["rooms"]} == {room["code"] for room in fresh.rooms.values()}
    assert [daily["status"] for daily in ada["dailies"]] == ["cracked"] * 3 + ["playing"]
    assert [complaint["reason"] for complaint in ada["complaints"]] == [fresh.story["complaint"]] * 2

    notifications = fresh.before["bo", "/me/notifications?after=0"]["notifications"]
    assert cut_to(bo["notifications"], notifications) == notifications

    history = fresh.before["cleo", f"/players/{fresh.players['cleo'].id}/ratings/distinct"]
    games = sorted(history["results"], key=lambda entry: entry["at"])
    assert history["next"] is None
    assert cut_to(cleo["rating_history"]["distinct"], games) == games
    assert [board["room"] for board in cleo["rated_boards"]] == [entry["room"] for entry in games]

    assert [device["name"] for device in traveller["devices"]] == ["", "phone", "tablet"]
    assert [block["id"] for block in traveller["blocks"]] == [fresh.players["pest"].id]
    assert [report["reason"] for report in traveller["reports"]] == [fresh.story["reason"]]


def test_a_deletion_erases_what_the_release_stored(fresh):
    leavers = [fresh.players[role] for role in ("ada", "cleo", "traveller")]
    bo, dev, eli = (fresh.players[role] for role in ("bo", "dev", "eli"))
    assert set().union(*(tables_holding(fresh, player) for player in leavers)) == set(OWNED)
    history = history_of(dev)
    for player in leavers:
        assert player.request("DELETE", "/me").status_code == 204
        assert refusal(player.request("GET", "/me")) == (401, "unauthenticated")
    wait_until(lambda: not any(tables_holding(fresh, player) for player in leavers))

    recovery = fresh.http.post("/api/v1/devices", json={"recovery_key": fresh.story["recovery_key"]})
    assert refusal(recovery) == (401, "unauthenticated")
    assert {player_id for _, player_id in fresh.listed()} == {dev.id, eli.id}
    assert sorted(player.get("/ratings/distinct")["me"]["rank"] for player in (dev, eli)) == [1, 2]
    *kept, walkover = history_of(dev)
    assert (kept, walkover["room"], walkover["result"]) == (
        history,
        fresh.story["rated_rooms"]["cleo"],
        "won",
    )
    assert bo.get("/daily/2001-01-05")["results"] == {"cracked": [0] * 8, "failed": 1}
    assert bo.get("/leaderboards/classic")["me"]["rank"] == 1
    assert bo.see(fresh.rooms["long offer"])["rematch"] == NO_OFFER
