import pytest

from games.solo.models import Run
from tests.support.clients import refusal, started_game
from tests.support.games import CODE


def listed(player, query):
    return [room["code"] for room in player.get(f"/rooms?{query}")["results"]]


def test_a_room_says_when_it_began_and_ended(host, guest):
    before = host.post("/rooms")["server_time"]
    room = started_game(host, guest)
    assert before <= room["created_at"] <= room["server_time"]
    assert room["finished_at"] is None
    ended = host.do(host.do(room, "resign"), "rematch")
    (verdict,) = (event for event in host.transcript(room)["events"] if event["type"] == "game.finished")
    assert (ended["created_at"], ended["finished_at"]) == (room["created_at"], verdict["at"])


def test_a_run_says_when_it_began_and_ended(host):
    first, second = host.post("/runs"), host.post("/runs")
    ended = host.get(f"/runs/{first['id']}")
    assert first["finished_at"] is None
    assert first["created_at"] == ended["created_at"] <= ended["finished_at"] <= second["created_at"]
    assert host.get("/runs")["results"] == [second, ended]
    Run.objects.update(finished_at=None)  # As an earlier release left it.
    assert host.get(f"/runs/{first['id']}")["finished_at"] == second["created_at"]


def test_rooms_by_status_and_by_who_is_waited_on(host, guest):
    lobby, finished = host.post("/rooms"), host.do(started_game(host, guest), "resign")
    mine = [started_game(host, guest, mode="match")["code"] for _ in range(2)]
    theirs = host.do(started_game(host, guest, mode="match"), "lock", board=1, pegs=CODE)["code"]
    assert listed(host, "status=Lobby,%20finished") == [finished["code"], lobby["code"]]
    assert listed(host, "status=lobby&status=finished,closed") == [finished["code"], lobby["code"]]
    assert (listed(host, "owed=true"), listed(guest, "owed=true")) == (mine[::-1], [theirs])
    assert (listed(host, "owed=true&status=lobby"), len(listed(host, "owed=false"))) == ([], 5)
    last_page = host.get(host.get("/rooms?owed=true&limit=1")["next"])
    assert ([room["code"] for room in last_page["results"]], last_page["next"]) == (mine[:1], None)


@pytest.mark.parametrize(
    "query", ["status=over", "status=", "status=lobby,", "status=over&status=lobby", "owed=maybe"]
)
def test_a_bad_filter_is_refused(host, query):
    assert refusal(host.request("GET", f"/rooms?{query}")) == (400, "invalid_request")
