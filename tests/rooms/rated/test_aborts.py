import pytest

from rooms.actions.rooms import apply_due
from rooms.rated.actions import queue
from tests.support.clients import refusal
from tests.support.rated import beat, history_of, miss, rated_game, rating_of

pytestmark = pytest.mark.usefixtures("time")
UNCHANGED = {"before": 1500, "after": 1500}


@pytest.mark.parametrize("how", ["resign", "leave", "deletion", "silence"])
def test_a_game_that_one_never_played_rates_nobody_and_frees_the_other(host, guest, time, how):
    room = miss(host, rated_game(host, guest, time), 1)
    if how == "deletion":
        guest.request("DELETE", "/me")
    elif how == "silence":
        time.advance(20)
        apply_due(room["code"])
    else:
        guest.do(room, how)
    room = host.see(room)
    assert (room["verdict"]["winner"], room["verdict"]["reason"]) == (None, "aborted")
    assert room["rating_changes"] == {"host": UNCHANGED, "guest": UNCHANGED}
    assert (rating_of(host), history_of(host)) == (None, [])
    assert host.post("/queue")["status"] == "waiting"


def test_a_third_abort_in_an_hour_bars_its_cause_for_five_minutes(host, guest, time):
    for wait in (0, 3000, 700, 0):
        time.advance(wait)
        room = guest.do(rated_game(host, guest, time), "leave")
        assert room["rated"]
    barred = guest.request("POST", "/queue")
    assert (refusal(barred), barred.headers["Retry-After"]) == ((429, "rate_limited"), "300")
    assert host.post("/queue")["status"] == "waiting"
    time.advance(299.5)
    assert guest.request("POST", "/queue").headers["Retry-After"] == "1"
    time.advance(0.5)
    assert guest.post("/queue")["status"] == "waiting"


def test_a_fourth_meeting_in_a_day_is_not_rated(host, guest, time):
    rooms = [beat(host, guest, time, rules) for rules in ("distinct", "classic", "distinct", "distinct")]
    assert [(room["quick_match"], room["rated"]) for room in rooms] == [(True, True)] * 3 + [(True, False)]
    assert (rooms[-1]["rating_changes"], rating_of(host)["wins"]) == (None, 2)
    assert refusal(host.request("GET", "/queue")) == (404, "not_found")
    time.advance(86_400 - 75)
    assert [beat(host, guest, time)["rated"] for _ in range(2)] == [False, True]


def test_two_who_have_met_often_wait_for_anyone_else(host, guest, new_player, time):
    for winner, loser in ((host, guest), (guest, host), (host, guest)):
        beat(winner, loser, time)
    for player in (host, guest):
        player.post("/queue")
    time.advance(9)
    queue.pair_waiting()
    assert host.get("/queue")["room"] is None
    (third := new_player()).post("/queue")
    time.advance(1)
    queue.pair_waiting()
    assert third.see({"code": third.get("/queue")["room"]})["rated"]


def test_the_counts_have_those_who_wait_and_those_who_play(host, guest, new_player, time):
    new_player().post("/queue", rules="advanced")  # Never heard from again.
    time.advance(12_345)
    rated_game(host, guest, time)
    new_player().post("/queue", rules="classic")
    assert host.get("/queue/counts") == {
        "waiting": {"distinct": 0, "classic": 1, "advanced": 0},
        "playing": 2,
    }
    time.advance(15)
    assert host.get("/queue/counts")["waiting"]["classic"] == 0
