import json
from uuid import uuid4

import pytest

from core import clock
from core.outages.models import Process, ServiceHeartbeat
from mastermind.rating.pairing import Seeker
from mastermind.room.draft import World
from mastermind.verify.checking import check
from mastermind.verify.reading import read_transcript
from players.actions.players import ban, unban
from players.models import Listener
from rooms.models import Room
from rooms.rated.actions import queue
from rooms.rated.models import Ticket
from tests.support.clients import refusal
from tests.support.games import play_out
from tests.support.rated import beat, miss, rated_game

pytestmark = pytest.mark.usefixtures("time")
NO_TICKET = (404, "not_found")


def test_two_who_wait_are_seated_in_a_race_that_has_started(host, guest, time):
    ticket = host.post("/queue")
    assert ticket == {"rules": "distinct", "status": "waiting", "since": ticket["since"], "room": None}
    time.advance(1)
    assert queue.pair_waiting() == (True, False)
    assert host.post("/queue") == host.get("/queue") == ticket
    guest.post("/queue", rules=" Distinct ")
    queue.pair_waiting()

    code = guest.get("/queue")["room"]
    matched = ticket | {"status": "matched", "room": code}
    assert host.get("/queue") == host.post("/queue", rules="classic") == matched
    assert refusal(host.request("DELETE", "/queue")) == (409, "conflict")
    room = host.see({"code": code})
    assert (room["status"], room["you"], room["rated"], room["rating_changes"]) == (
        "playing",
        "host",
        True,
        None,
    )
    fixed = {
        "mode": "race",
        "keeper": "server",
        "guess_limit": 10,
        "turn_seconds": 60,
        "countdown_seconds": 5,
    }
    assert fixed.items() <= room["settings"].items()
    for player in (host, guest):
        news = player.get("/me/notifications")["notifications"]
        assert [(each["type"], each["room"]) for each in news] == [("match.found", code)]
    for command in ("kick", "settings"):
        assert refusal(host.attempt(room, command)) == (409, "wrong_status")

    time.advance(5)
    finished = play_out(room, host, guest)
    assert check(read_transcript(json.dumps(host.transcript(room)).encode())).discrepancy is None
    assert finished["rating_changes"] is not None
    assert refusal(host.request("GET", "/queue")) == NO_TICKET
    assert guest.post("/queue")["status"] == "waiting"


def test_leaving_a_rated_room_loses_it_and_its_rematch_is_unrated(host, guest, time):
    room = host.do(miss(host, rated_game(host, guest, time), 1), "leave")
    assert room["rating_changes"]["host"] == {"before": 1500, "after": 1338}
    host.do(room, "rematch")
    rematch = host.do(guest.do(room, "rematch")["rematch"], "start")
    ratings = host.get("/me")["ratings"]
    rematch = guest.do(rematch, "resign")
    assert (rematch["rated"], rematch["rating_changes"]) == (False, None)
    assert host.get("/me")["ratings"] == ratings


def test_other_rules_replace_a_waiting_ticket_and_never_meet(host, guest, time):
    first = host.post("/queue")
    guest.post("/queue")
    time.advance(11)
    second = host.post("/queue", rules="classic")
    queue.pair_waiting()
    assert host.get("/queue") == second
    assert (second["rules"], second["since"] > first["since"]) == ("classic", True)
    assert refusal(host.request("POST", "/queue", json={"rules": "chess"})) == (400, "invalid_request")


def test_a_wide_gap_is_bridged_only_by_waiting(host, guest, time):
    beat(host, guest, time)
    host.post("/queue")
    guest.post("/queue")
    queue.pair_waiting()
    assert host.get("/queue")["status"] == "waiting"
    time.advance(10)
    queue.pair_waiting()
    assert host.get("/queue")["status"] == "matched"


@pytest.mark.parametrize("change", ["cancels", "switches", "blocks", "is banned", "is deleted", "is seated"])
def test_a_pair_is_not_seated_if_a_ticket_has_changed_since_it_was_read(host, guest, new_player, change):
    def pair(*players):
        return tuple(Seeker(player.id, "distinct", 1500, clock.now()) for player in players)

    third, world = new_player(), World(clock.now(), clock.CHANCE)
    for player in (host, guest, third):
        player.post("/queue")
    {
        "cancels": lambda: guest.request("DELETE", "/queue"),
        "switches": lambda: guest.post("/queue", rules="classic"),
        "blocks": lambda: guest.request("POST", "/me/blocks", json={"player": host.id}),
        "is banned": lambda: (ban(guest.id), unban(guest.id)),
        "is deleted": lambda: guest.request("DELETE", "/me"),
        "is seated": lambda: queue.seat(pair(guest, third), world),
    }[change]()
    assert queue.seat(pair(host, guest), world) is None
    assert (host.get("/queue")["status"], host.get("/me")["active_rooms"]) == ("waiting", [])


def test_a_block_leaves_both_free_to_meet_others(host, guest, new_player, time):
    host.request("POST", "/me/blocks", json={"player": guest.id})
    for player in (host, guest, third := new_player()):
        player.post("/queue")
        time.advance(1)
    queue.pair_waiting()
    assert [player.get("/queue")["status"] for player in (host, guest, third)] == [
        "matched",
        "waiting",
        "matched",
    ]


def test_cancelling_is_safe_to_repeat(host):
    host.post("/queue")
    assert [host.request("DELETE", "/queue").status_code for _ in range(2)] == [204, 204]
    assert refusal(host.request("GET", "/queue")) == NO_TICKET


def test_a_ticket_lapses_15_seconds_after_the_last_request(host, guest, time):
    first = host.post("/queue")
    for _ in range(2):
        time.advance(14.999)
        assert host.get("/queue") == first
    time.advance(15)
    assert refusal(host.request("GET", "/queue")) == NO_TICKET
    guest.post("/queue")
    queue.pair_waiting()
    assert (Room.objects.count(), Ticket.objects.count()) == (0, 1)
    time.advance(15)
    assert guest.post("/queue")["since"] > first["since"]


def test_an_open_socket_keeps_a_ticket_but_nobody_is_seated_while_it_is_down(host, guest, time):
    process = Process.objects.create(id=uuid4(), expires_at=time.now + 100_000)
    Listener.objects.create(id=uuid4(), process_id=process.id, player_id=host.id)
    host.post("/queue")
    time.advance(99)
    queue.pair_waiting()
    time.advance(2)  # The socket's process has been killed.
    guest.post("/queue")
    queue.pair_waiting()
    assert (Room.objects.count(), Ticket.objects.count()) == (0, 2)
    Process.objects.update(expires_at=time.now + 8000)
    queue.pair_waiting()
    assert host.get("/queue")["status"] == "matched"


def test_an_outage_loses_no_ticket_and_seats_only_those_who_come_back(host, guest, new_player, time):
    gone = new_player()
    tickets = [player.post("/queue") for player in (gone, host, guest)]
    ServiceHeartbeat.objects.create(id=1, beat_at=time.now)
    time.advance(3600)
    queue.pair_waiting()
    ServiceHeartbeat.objects.update(beat_at=time.now + 15_000, last_outage_end=time.now)
    time.advance(14)
    queue.pair_waiting()
    assert [host.get("/queue"), guest.get("/queue")] == tickets[1:]
    time.advance(1)
    queue.pair_waiting()
    assert host.get("/queue")["room"] == guest.get("/queue")["room"] is not None
    assert refusal(gone.request("GET", "/queue")) == NO_TICKET
