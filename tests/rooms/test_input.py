"""Input as engines and generated clients write it, and the codes that say what is wrong with it."""

import pytest

from tests.support.clients import ok, refusal, started_game
from tests.support.games import play_out

ROW = ["red", "orange", "yellow", "green"]


def test_null_leaves_a_field_out(host):
    plain = host.post("/rooms", mode="match")["settings"]
    assert host.post("/rooms", **dict.fromkeys(plain) | {"mode": "match"})["settings"] == plain
    assert host.post("/runs", rules=None)["rules"] == host.post("/queue", rules=None)["rules"] == "distinct"


def test_null_changes_no_setting(host):
    room = host.post("/rooms", mode="match", keeper="device", rules="advanced", rounds=3)
    change = dict.fromkeys(room["settings"]) | {"guess_limit": 12.0}
    changed = ok(host.request("PATCH", f"/rooms/{room['code']}", json=change))["settings"]
    assert changed == room["settings"] | {"guess_limit": 12}
    assert type(changed["guess_limit"]) is int


def test_a_number_in_an_address_is_digits_alone(host, guest):
    room = play_out(started_game(host, guest), host, guest)
    path = f"/rooms/{room['code']}"
    for number in ("2.0", "2.5"):
        reply = host.request("GET", f"{path}/events?after={number}")
        assert refusal(reply) == (400, "invalid_request")
        assert "after: should be a whole number, 0 or more, in digits alone" in reply.json()["detail"]
    assert "boards 1 to 2" in host.request("GET", f"{path}/boards/3/review").json()["detail"]
    reply = host.request("GET", f"{path}/boards/1.0/review")
    assert refusal(reply) == (404, "not_found")
    assert "in digits alone, not as '1.0'" in reply.json()["detail"]


def test_a_guess_in_the_countdown_is_told_when_to_come_again(host, guest, time):
    room = started_game(host, guest, countdown_seconds=5)
    (board,) = (owed["board"] for owed in room["owed"] if owed["seat"] == "host")
    time.advance(1.5)
    reply = host.attempt(room, "guess", board=board, number=1, pegs=ROW)
    assert (*refusal(reply), reply.headers["Retry-After"]) == (409, "too_early", "4")
    time.advance(4)
    host.do(room, "guess", board=board, number=1, pegs=ROW)


def test_a_socket_is_told_so_too(live_player):
    host, guest = live_player(), live_player()
    room = host.post("/rooms", countdown_seconds=10)
    guest.do(room, "join")
    with host.open_socket(room) as socket:
        socket.send({"type": "start", "id": "start"})
        for board in (1, 2):  # Sent behind the start, so that both are read in the countdown.
            socket.send({"type": "guess", "id": board, "board": board, "number": 1, "pegs": ROW})
        assert 1 <= socket.until("error", code="too_early")["retry_after"] <= 10


def test_a_socket_reads_the_same_way(live_player):
    host, guest = live_player(), live_player()
    room = started_game(host, guest)
    (board,) = (owed["board"] for owed in room["owed"] if owed["seat"] == "host")
    with host.open_socket(room, after=1.0, snapshots=None) as socket:
        assert socket.command("guess", board=float(board), number=1.0, pegs=ROW)["type"] == "ack"
        assert socket.events[0]["seq"] == 2
        (error,) = socket.command("guess", board=board, number=1.5, pegs=ROW)["errors"]
        assert (error["pointer"], error["code"]) == ("/number", "wrong_type")
    with host.listen(after=0.0) as socket:
        assert socket.until("notification")["notification"]["seq"] == 1


@pytest.mark.parametrize(
    ("path", "body", "pointer", "code"),
    [
        ("/players", {"name": "x" * 25}, "/name", "too_long"),
        ("/players", {"name": " "}, "/name", "too_short"),
        ("/players", {"name": "\u3164"}, "/name", "too_short"),
        ("/players", {"name": "a\x00b"}, "/name", "bad_character"),
        ("/players", {"name": "Deleted player"}, "/name", "reserved"),
        ("/players", {"name": 7}, "/name", "wrong_type"),
        ("/players", {"nmae": None}, "/nmae", "unknown_field"),
        ("/players", [], "", "unreadable"),
        ("/rooms", {"rules": "easy"}, "/rules", "not_allowed"),
        ("/rooms", {"rounds": 0.0}, "/rounds", "too_small"),
        ("/rooms", {"rounds": 6}, "/rounds", "too_large"),
        ("/rooms", {"rounds": True}, "/rounds", "wrong_type"),
        ("/rooms/BCDFGH/bot", {}, "/level", "missing"),
        ("/rooms/BCDFGH/guess", {"board": 1, "number": None, "pegs": ROW}, "/number", "wrong_type"),
        ("/rooms/BCDFGH/guess", {"board": 1, "number": 1, "pegs": "red"}, "/pegs", "wrong_type"),
        ("/rooms/BCDFGH/lock", {"board": 1, "fingerprint": "abc"}, "/fingerprint", "bad_format"),
        ("/rooms/BCDFGH/answer", {"board": 1, "number": 1, "black": 6, "white": 0}, "/black", "too_large"),
        ("/rooms/BCDFGH/lock", {"board": 1}, "", "mismatch"),
        ("/queue", {"rules": "super"}, "/rules", "not_allowed"),
        ("/rooms/BCDFGH/dispute", {"reason": "x" * 1001}, "/reason", "too_long"),
        ("/rooms/BCDFGH/dispute", {"reason": " "}, "/reason", "too_short"),
        ("/me/blocks", {"player": "someone"}, "/player", "bad_format"),
    ],
)
def test_each_error_has_a_code(host, path, body, pointer, code):
    (error,) = host.request("POST", path, json=body).json()["errors"]
    assert (error["pointer"], error["code"]) == (pointer, code)
