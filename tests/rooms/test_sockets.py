import json
import time
from datetime import datetime

import pytest

from tests.support.clients import Socket, started_game
from tests.support.games import owed_command
from tests.support.replay import game_part, replay
from tests.support.rows import row
from tests.support.services import wait_until


@pytest.fixture
def host(live_player):
    return live_player("Host")


@pytest.fixture
def guest(live_player):
    return live_player("Guest")


def moves(events):
    """The types of the events that players caused. A busy machine can add an outage to any game."""
    return [event["type"] for event in events if event["type"] != "play.resumed"]


@pytest.mark.parametrize(("mode", "keeper"), [("race", "server"), ("race", "device"), ("match", "device")])
def test_a_game_by_socket_alone_gives_everyone_the_same_stream(host, guest, live_player, mode, keeper):
    room = host.post("/rooms", countdown_seconds=0)
    with (
        host.open_socket(room, after=0) as hosts,
        guest.open_socket(room, after=0) as guests,
        live_player().open_socket(room, after=0) as spectators,
    ):
        assert guests.command("join")["type"] == "ack"
        assert hosts.command("settings", mode=mode, keeper=keeper)["type"] == "ack"
        assert spectators.command("start")["code"] == "not_seated"
        socket, reply = hosts, hosts.command("start")
        while (view := replay(socket.events))["owed"]:
            assert reply["type"] == "ack", reply
            assert reply["seq"] <= view["seq"]
            assert moves(socket.events[reply["seq"] :]) == []
            owed = view["owed"][-1]
            socket = hosts if owed["seat"] == "host" else guests
            reply = socket.command(owed["step"], **owed_command(view, owed))
        for other in {hosts, guests, spectators} - {socket}:
            other.until("game.finished")
        assert hosts.events == guests.events == spectators.events == host.transcript(room)["events"]
        assert game_part(view) == game_part(guest.see(room))


def test_resuming_from_any_seq(host, guest):
    room = host.do(started_game(host, guest), "resign")  # A finished game has no more events to come.
    events = host.transcript(room)["events"]
    for after in (*range(room["seq"] + 1), None, 10**6):
        with host.open_socket(room, after=after) as socket:
            # A repeat changes nothing, and its ack follows all that was due.
            assert socket.command("resign")["seq"] == room["seq"]
            assert socket.events == ([] if after is None else events[after:])
            assert socket.room["seq"] == room["seq"]


def test_a_snapshot_follows_each_commands_events(host, guest):
    room = started_game(host, guest, mode="match")
    with (
        host.open_socket(room, snapshots=True) as makers,
        guest.open_socket(room, snapshots=True) as breakers,
    ):
        makers.command("lock", board=1, pegs=row("RRGG"))
        assert moves(makers.events) == ["board.locked", "board.opened"]
        sent = [frame for frame in makers.frames if frame["type"] not in ("ping", "presence", "play.resumed")]
        opened, snapshot, *_ = sent[[frame["type"] for frame in sent].index("board.locked") + 1 :]
        assert (opened["type"], snapshot["type"]) == ("board.opened", "room")
        assert snapshot["room"]["boards"][0]["secret"] == list(row("RRGG"))
        breakers.until("board.opened")
        assert breakers.until("room")["room"]["boards"][0]["secret"] is None


def test_a_retry_by_either_route_makes_no_second_event(host, guest):
    room = started_game(host, guest, mode="match")
    lock = {"board": 1, "pegs": row("RRGG")}
    with host.open_socket(room) as socket:
        seq = host.do(room, "lock", **lock)["seq"]
        assert socket.command("lock", **lock)["seq"] >= seq
        assert socket.command("lock", **lock | {"pegs": row("RRRG")})["code"] == "conflict"
        assert moves(socket.events) == ["board.locked", "board.opened"]
    assert moves(host.transcript(room)["events"][room["seq"] :]) == ["board.locked", "board.opened"]


def test_bad_frames_get_an_error_and_the_socket_stays_open(host):
    bad = [
        ("{", None, "invalid_request"),
        ("[]", None, "invalid_request"),
        ("[" * 5000, None, "invalid_request"),
        (b"\xff\x00", None, "invalid_request"),
        ("x" * 20_000, None, "too_large"),
        ({}, None, "invalid_request"),
        ({"type": "resign"}, None, "invalid_request"),
        ({"type": "resign", "id": [1]}, None, "invalid_request"),
        ({"type": "hello", "token": host.token}, None, "invalid_request"),
        ({"type": ["guess"], "id": 1.5}, 1.5, "invalid_request"),
        ({"type": "dance", "id": "é"}, "é", "invalid_request"),
        ({"type": "leave", "id": 0, "now": True}, 0, "invalid_request"),
        ({"type": "guess", "id": "", "board": 1, "number": 1, "pegs": ["mauve"]}, "", "invalid_pegs"),
    ]
    room = host.post("/rooms")
    with host.open_socket(room) as socket:
        for frame, frame_id, code in bad:
            socket.send(frame)
            error = socket.until("error", "ack")
            assert (error["id"], error["code"]) == (frame_id, code)
        socket.send({"type": "pong", "nonce": "made up"})
        assert socket.command(" JOIN ")["seq"] == room["seq"]


def test_refusals_to_connect(server, host):
    path, hello = f"/ws/v1/rooms/{host.post('/rooms')['code']}", {"type": "hello", "token": host.token}
    for where, first, expected in [
        (path, "nonsense", ("invalid_request", 4400)),
        (path, {"type": "join", "id": 1}, ("invalid_request", 4400)),
        (path, hello | {"after": -1}, ("invalid_request", 4400)),
        (path, hello | {"token": "wrong"}, ("unauthenticated", 4401)),
        (path, {"type": "hello"}, ("unauthenticated", 4401)),
        ("/ws/v1/rooms/AAAAAA", hello, ("not_found", 4404)),
        ("/ws/elsewhere", None, ("not_found", 4404)),
    ]:
        with Socket(server.url, where) as socket:
            if first:
                socket.send(first)
            assert socket.dismissal() == expected


def test_any_origin_and_a_code_as_typed(server, host):
    code = host.post("/rooms")["code"]
    with Socket(
        server.url, f"/ws/v1/rooms/{code[:3].lower()}%20{code[3:]}/", origin="https://elsewhere.example"
    ) as socket:
        socket.send("\ufeff" + json.dumps({"type": "hello", "token": host.token}))
        assert socket.receive()["room"]["invite_url"] == f"{server.url}/join/{code}"


def test_a_seat_is_online_while_any_of_its_sockets_is_open(host, guest):
    room, elsewhere = guest.do(host.post("/rooms"), "join"), guest.post("/rooms")
    with host.open_socket(room) as watching:
        assert [seat["online"] for seat in watching.room["players"].values()] == [True, False]
        with guest.open_socket(room):
            assert watching.until("presence", seat="guest")["online"] is True
            with guest.open_socket(elsewhere):
                guest.open_socket(room).close()
            # Once the later of two closings is noticed, so is the earlier.
            wait_until(lambda: not guest.see(elsewhere)["players"]["host"]["online"])
            assert host.see(room)["players"]["guest"]["online"]
        assert watching.until("presence", seat="guest")["online"] is False
        assert not host.see(room)["players"]["guest"]["online"]


def test_a_spectator_who_sits_down_comes_online(host, guest):
    room = host.post("/rooms")
    with host.open_socket(room) as watching, guest.open_socket(room) as sitting:
        sitting.command("join")
        assert watching.until("presence", seat="guest")["online"] is True


def test_measured_lag_is_credited_to_a_guess_by_rest(host, guest):
    room = started_game(host, guest, keeper="server", rules="advanced")
    with host.open_socket(room) as socket:
        for _ in range(5):
            nonce = socket.until("ping")["nonce"]
            time.sleep(0.15)
            socket.send({"type": "pong", "nonce": nonce})
        socket.command("join")
    hosts = host.do(room, "guess", board=1, number=1, pegs=row("R_R_"))["boards"][0]
    guests = guest.do(room, "guess", board=2, number=1, pegs=row("R_R_"))["boards"][1]
    assert 150 <= hosts["guesses"][0]["credit_ms"] <= 1000
    assert hosts["clock_ms"] == hosts["guesses"][0]["elapsed_ms"] - hosts["guesses"][0]["credit_ms"]
    assert guests["guesses"][0]["credit_ms"] == 0


def test_a_deadline_fires_and_pings_go_on_with_no_request(host, guest):
    """Two rooms, so that one wait serves both and neither depends on the other's timing."""
    hurried = started_game(host, guest, mode="match", turn_seconds=5)
    with (
        guest.open_socket(hurried, after=0) as ending,
        guest.open_socket(started_game(host, guest)) as pinged,
    ):
        first, second = (datetime.fromisoformat(pinged.until("ping")["server_time"]) for _ in range(2))
        # No pong was sent, so this is the pace of play, and not the 25 s of an idle room.
        assert 4.5 < (second - first).total_seconds() < 24
        assert ending.until("game.finished")["verdict"]["reason"] == "timeout"


def test_a_bot_moves_with_no_request(host):
    room = host.do(host.post("/rooms", mode="match", first_breaker="host"), "bot", level="perfect")
    host.do(room, "start")
    assert wait_until(lambda: host.see(room)["boards"][0]["status"] == "open")


def test_deleting_a_player_closes_their_sockets(host):
    with host.open_socket(host.post("/rooms")) as socket:
        host.request("DELETE", "/me")
        assert socket.dismissal() == ("unauthenticated", 4401)
