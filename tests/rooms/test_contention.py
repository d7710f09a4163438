"""Requests that arrive together at a real server."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.clients import started_game
from tests.support.rows import all_codes, fitting_guess
from tests.support.table import discrepancy

RIVALS = all_codes("distinct")[::30]


def together(action, items):
    start = Barrier(len(items))

    def at_the_signal(item):
        start.wait()
        return action(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(at_the_signal, items))


def outcomes(replies):
    return Counter("ok" if reply.is_success else reply.json()["code"] for reply in replies)


def test_many_joiners_for_one_seat(live_player):
    room, joiners = live_player().post("/rooms"), [live_player() for _ in range(12)]
    assert outcomes(together(lambda player: player.attempt(room, "join"), joiners)) == {
        "ok": 1,
        "room_full": 11,
    }


def test_rival_guesses_for_one_row_of_a_race(live_player):
    room = started_game(host := live_player(), live_player())
    replies = together(lambda pegs: host.attempt(room, "guess", board=1, number=1, pegs=pegs), RIVALS)
    assert outcomes(replies) == {"ok": 1, "conflict": 11}
    assert len(host.see(room)["boards"][0]["guesses"]) == 1


def test_rival_guesses_for_one_row_of_a_stage(live_player):
    player = live_player()
    path = f"/runs/{player.post('/runs')['id']}/guess"
    replies = together(
        lambda pegs: player.request("POST", path, json={"stage": 1, "number": 1, "pegs": pegs}), RIVALS
    )
    assert outcomes(replies) == {"ok": 1, "conflict": 11}


def test_both_players_guessing_at_once_both_count(live_player):
    players = {"host": live_player(), "guest": live_player()}
    room = started_game(*players.values(), mode="race", keeper="server", rules="advanced")

    def guess(owed):
        pegs = fitting_guess("advanced", room["boards"][owed["board"] - 1]["guesses"])
        return players[owed["seat"]].do(room, "guess", board=owed["board"], number=owed["number"], pegs=pegs)

    while room["owed"]:
        room = max(together(guess, room["owed"]), key=lambda reply: reply["seq"])
    assert len(room["boards"][0]["guesses"]) == len(room["boards"][1]["guesses"])
    assert discrepancy(players["host"].transcript(room)) is None


def test_one_key_makes_one_room_or_run(live_player):
    player = live_player()
    for path in ("/rooms", "/runs"):
        replies = together(lambda where: player.request("POST", where, {"Idempotency-Key": "k"}), [path] * 8)
        assert len({reply.json()["id"] for reply in replies}) == len(player.get(path)["results"]) == 1
