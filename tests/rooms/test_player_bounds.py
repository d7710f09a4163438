from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from rooms.actions import bounds
from rooms.rated.actions import queue
from tests.support.clients import ok, refusal, started_game

CONFLICT = (409, "conflict")


def test_the_51st_lobby_is_refused_however_it_would_come(host, guest):
    finished = host.do(started_game(host, guest), "resign")
    with_bot = host.do(host.do(host.do(host.post("/rooms"), "bot", level="easy"), "start"), "resign")
    key = {"Idempotency-Key": "the last"}
    lobbies = [host.post("/rooms") for _ in range(49)] + [ok(host.request("POST", "/rooms", key))]
    assert refusal(host.request("POST", "/rooms")) == CONFLICT
    assert ok(host.request("POST", "/rooms", key))["id"] == lobbies[-1]["id"]
    assert refusal(host.attempt(guest.post("/rooms"), "join")) == CONFLICT
    assert refusal(host.attempt(with_bot, "rematch")) == CONFLICT
    assert refusal(guest.attempt(host.do(finished, "rematch"), "rematch")) == CONFLICT
    assert len(host.get("/me")["active_rooms"]) == 50

    guest.do(lobbies[0], "join")
    host.do(lobbies[0], "start")
    assert guest.do(finished, "rematch")["rematch"]["code"]


def test_a_game_beyond_the_bound_is_refused_to_both_seats_and_to_the_queue(
    host, guest, new_player, monkeypatch
):
    assert bounds.GAMES.most == 200
    for module in (bounds, queue):
        monkeypatch.setattr(module, "GAMES", replace(bounds.GAMES, most=2))
    third, first = new_player(), started_game(host, guest)
    host.post("/queue")
    started_game(host, guest)
    lobby = host.do(third.post("/rooms"), "join")
    assert refusal(refused := third.attempt(lobby, "start")) == CONFLICT
    assert refused.json()["detail"].startswith("The other player has 2 games in play")
    assert refusal(guest.request("POST", "/queue")) == CONFLICT
    third.post("/queue")
    queue.pair_waiting()
    assert (third.get("/queue")["status"], host.request("GET", "/queue").status_code) == ("waiting", 404)
    host.do(first, "resign")
    assert third.do(lobby, "start")["status"] == "playing"


def test_requests_that_arrive_together_stop_at_the_bound(live_player):
    player = live_player()
    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(lambda _: player.request("POST", "/rooms").status_code, range(64)))
    assert (statuses.count(201), statuses.count(409)) == (50, 14)
