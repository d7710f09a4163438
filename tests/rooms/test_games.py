import json

import pytest

from mastermind.rule_sets import RULE_SETS
from rooms import store
from rooms.actions import timer
from rooms.models import Complaint, Dispute, Room, Verdict
from tests.support.clients import refusal, started_game
from tests.support.games import CODE, owed_command, play_out
from tests.support.replay import game_part, replay
from tests.support.rows import SALT, row
from tests.support.table import discrepancy


def locked_game(host, guest):
    room = started_game(host, guest, keeper="device")
    for player, owed in zip((guest, host), room["owed"], strict=True):
        room = player.do(room, "lock", **owed_command(room, owed))
    return room


@pytest.mark.parametrize("keeper", ["server", "device"])
@pytest.mark.parametrize("mode", ["race", "match"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_whole_game(host, guest, mode, keeper, rules):
    room = play_out(started_game(host, guest, mode=mode, keeper=keeper, rules=rules), host, guest)
    transcript = host.transcript(room)
    assert (room["status"], room["verdict"]["faults"]) == ("finished", [])
    assert game_part(replay(transcript["events"])) == game_part(room)
    assert discrepancy(transcript) is None
    assert Verdict.objects.get().reason == room["verdict"]["reason"]
    assert guest.get(f"/rooms/{room['code']}/events?after=5") == transcript | {
        "events": transcript["events"][5:]
    }
    assert guest.get(f"/rooms/{room['code']}/events?after=9999999999")["events"] == []


@pytest.mark.parametrize("mode", ["race", "match"])
def test_only_a_maker_who_sent_pegs_sees_a_live_code(host, guest, new_player, mode):
    room = started_game(host, guest, mode=mode)
    if mode == "match":
        assert host.do(room, "lock", board=1, pegs=CODE)["boards"][0]["secret"] == list(CODE)
    salts = [code.salt for code in Room.objects.get().load().kept]
    for player in (host, guest, new_player()):
        seen = json.dumps(
            [player.see(room), player.transcript(room), player.get("/rooms"), player.get("/me")]
        )
        assert salts
        assert not any(salt in seen for salt in salts)
        assert ('"secret": [' in seen) == (mode == "match" and player is host)


def test_an_early_reveal_is_stored_with_no_event(host, guest):
    room = locked_game(host, guest)
    revealed = guest.do(room, "reveal", board=1, pegs=CODE, salt=SALT)
    assert game_part(revealed) == game_part(room)
    assert host.do(room, "guess", board=1, number=1, pegs=CODE)["boards"][0]["cracked"]


def test_a_write_that_missed_an_early_reveal_runs_again(host, guest, monkeypatch):
    room = locked_game(host, guest)
    swap = store.swap

    def reveal_first(*arguments):
        monkeypatch.setattr(store, "swap", swap)
        guest.do(room, "reveal", board=1, pegs=CODE, salt=SALT)
        return swap(*arguments)

    monkeypatch.setattr(store, "swap", reveal_first)
    assert host.do(room, "guess", board=1, number=1, pegs=CODE)["boards"][0]["cracked"]


@pytest.mark.parametrize(
    ("command", "body"),
    [
        ("answer", {"number": 1, "black": -1, "white": 0}),
        ("answer", {"number": 1, "black": 3, "white": 2}),
        ("reveal", {"pegs": CODE[:3], "salt": SALT}),
        ("reveal", {"pegs": CODE, "salt": SALT.upper()}),
        ("reveal", {"pegs": CODE, "salt": SALT + "\n"}),
    ],
)
def test_a_malformed_step_is_no_fault(host, guest, command, body):
    room = host.do(locked_game(host, guest), "guess", board=1, number=1, pegs=row("ROYG"))
    assert refusal(guest.attempt(room, command, board=1, **body))[0] == 400
    assert play_out(host.see(room), host, guest)["verdict"]["faults"] == []


def test_a_lie_opens_a_dispute_and_is_reviewed_up_to_itself(host, guest):
    room = locked_game(host, guest)
    for number, (letters, black, white) in enumerate([("ROYG", 0, 2), ("PBGO", 3, 0)], start=1):
        host.do(room, "guess", board=1, number=number, pegs=row(letters))
        guest.do(room, "answer", board=1, number=number, black=black, white=white)
    path = f"/rooms/{room['code']}/boards/1/review"
    assert refusal(host.request("GET", path)) == (409, "wrong_status")
    room = guest.do(room, "reveal", board=1, pegs=CODE, salt=SALT)
    assert (room["verdict"]["reason"], room["dispute"]) == ("cheating", {"status": "open"})
    assert Dispute.objects.get().proven_lie
    assert [guess["codes_after"] for guess in host.get(path)["guesses"]] == [84]
    assert host.get(path.replace("/1/", "/2/"))["guesses"] == []
    assert refusal(host.request("GET", path.replace("/1/", "/3/"))) == (404, "not_found")


def test_only_staff_see_a_complaint(host, guest):
    room = host.do(started_game(host, guest), "resign")
    assert refusal(host.attempt(room, "dispute", reason="a\0b")) == (400, "invalid_request")
    for player in (host, host, guest):
        assert player.do(room, "dispute", reason="A solver,\nsurely")["dispute"] == {"status": "open"}
    assert "solver" not in json.dumps([guest.see(room), guest.transcript(room)])
    assert list(Complaint.objects.order_by("id").values_list("seat", "text")) == [
        (seat, "A solver,\nsurely") for seat in ("host", "guest")
    ]


def test_a_refused_late_step_still_stores_its_timeout(time, host, guest):
    room = started_game(host, guest, mode="match")
    time.advance(300)
    assert refusal(host.attempt(room, "lock", board=1, pegs=CODE)) == (409, "wrong_status")
    assert host.see(room)["verdict"]["winner"] == "guest"


def test_a_broken_room_does_not_stop_the_timer(time, host, guest):
    broken, sound = (started_game(host, guest) for _ in range(2))
    Room.objects.filter(code=broken["code"]).update(state='{"v": 99, "data": {}}')
    time.advance(300)
    assert (timer.apply_due_deadlines(), timer.apply_due_deadlines()) == (2, 0)
    assert host.see(sound)["status"] == "finished"


def test_deleting_a_player_resigns_and_removes_the_name_everywhere(host, new_player):
    leaver = new_player("Vanishing")
    over = leaver.do(leaver.do(started_game(host, leaver), "resign"), "rematch")
    live, lobby = started_game(host, leaver), leaver.post("/rooms")
    assert leaver.request("DELETE", "/me").status_code == 204
    assert refusal(leaver.request("GET", "/me")) == (401, "unauthenticated")
    assert (host.see(live)["verdict"]["winner"], host.see(lobby)["status"]) == ("host", "closed")
    assert host.see(over)["rematch"]["offered"] == []
    seen = json.dumps([host.get("/rooms"), *map(host.transcript, (over, live, lobby))])
    assert "Vanishing" not in seen
    assert "Deleted player" in seen
