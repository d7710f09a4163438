from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import connection, transaction

from core import pruning
from core.bus import bus
from core.code_guessing import Caller
from core.outages.heartbeat import Heartbeat
from core.outages.models import Outage, Process
from games.reviews.models import StoredReview
from games.solo.models import Run, Standing
from mastermind.instants import DAY, to_datetime
from mastermind.room.commands import Configure, Leave, Ruling
from mastermind.room.state import Occupant, Seating
from players.actions.players import ban, create_player
from players.models import Listener, Player
from rooms import socket_store
from rooms.actions import presence
from rooms.actions.rooms import open_room, perform
from rooms.models import LoggedEvent, OpenSocket, Room, RoomOutage, RoundTrips
from tests.support.clients import refusal, started_game
from tests.support.games import play_out
from tests.support.pruning import prune

pytestmark = pytest.mark.usefixtures("db", "time")


@pytest.fixture
def age(time):
    def pass_days(days):
        # Django stamps a new player by the real clock, not the stopped one.
        Player.objects.update(created_at=to_datetime(time.now))
        time.advance(days * 86_400)

    return pass_days


def closed_room(host):
    return host.do(host.post("/rooms"), "leave")


def finished_game(host, guest):
    return host.do(started_game(host, guest), "resign")


def codes():
    return set(Room.objects.values_list("code", flat=True))


def visit(room, player):
    Heartbeat(bus.process_id).store()
    presence.arrive(presence.RoomSocket(room["code"]), player.id)


def test_old_reviews_go_and_read_the_same_when_asked_for_again(host, guest, age):
    play_out(room := started_game(host, guest), host, guest)
    path = f"/rooms/{room['code']}/boards/1/review"
    review = host.get(path)
    age(29)
    assert "reviews" not in prune()
    age(2)
    assert prune()["reviews"] == 1
    assert not StoredReview.objects.exists()
    assert host.get(path) == review


def test_old_closed_rooms_go_with_their_events_and_all_others_stay(host, guest, age):
    old = closed_room(host)
    kept = [finished_game(host, guest), started_game(host, guest), host.post("/rooms")]
    age(31)
    kept.append(closed_room(host))
    assert prune() == {"closed rooms": 1, "notifications": 5}
    assert codes() == {room["code"] for room in kept}
    assert not LoggedEvent.objects.filter(room=old["id"]).exists()
    assert refusal(host.request("GET", f"/rooms/{old['code']}")) == (404, "not_found")


def test_the_age_can_be_set(host, age):
    closed_room(host)
    age(3)
    assert prune() == {}
    assert prune("--days", "2") == {"closed rooms": 1, "unused guests": 1}


def test_finished_games_go_only_when_asked_and_never_with_a_dispute(host, guest, new_player, age):
    finished_game(new_player(), new_player())
    waiting, ruled = (host.do(finished_game(host, guest), "dispute", reason="Unfair.") for _ in range(2))
    staff = User.objects.create(username="staff")
    perform(
        ruled["code"],
        Caller(),
        Ruling(staff_id=staff.id, status="rejected", outcome="unchanged", note="Fair."),
    )
    age(400)
    assert prune() == {"notifications": 11}
    assert prune("--finished-days", "401") == {}
    assert prune("--finished-days", "365") == {"finished games": 1, "unused guests": 2}
    assert codes() == {waiting["code"], ruled["code"]}
    assert guest.see(waiting)["dispute"] == {"status": "open"}


def test_only_guests_with_nothing_to_lose_go(host, guest, new_player, age):
    unused, soloist, banned, spectator = (new_player() for _ in range(4))
    room = finished_game(host, guest)
    soloist.post("/runs")
    ban(banned.id)
    age(31)
    visit(room, spectator)
    newcomer = new_player()
    Player.objects.filter(id=newcomer.id).update(created_at=to_datetime(pruning.clock.now()))
    assert prune() == {"unused guests": 1, "notifications": 3}
    assert refusal(unused.request("GET", "/me")) == (401, "unauthenticated")
    assert Player.objects.count() == 6


def test_a_guest_stays_who_was_seen_lately_or_has_a_key_or_a_socket(new_player, age):
    idle, seen, keyed, listening = (new_player() for _ in range(4))
    keyed.post("/me/recovery-key")
    keyed.request("DELETE", f"/me/devices/{keyed.another_device().device['id']}")
    keyed.post("/me/link-codes")
    age(31)
    seen.request("PATCH", "/me", json={"name": "Still here"})
    Heartbeat(bus.process_id).store()
    for player, process_id in ((listening, bus.process_id), (idle, uuid4())):
        Listener.objects.create(id=uuid4(), player_id=player.id, process_id=process_id)
    assert prune() == {"unused guests": 1, "link codes": 1, "removed devices": 1, "dead listeners": 1}
    assert not Player.objects.filter(id=idle.id).exists()


def test_notifications_stay_thirty_days_and_their_count_goes_on(host, guest, age):
    started_game(host, guest)
    age(29)
    assert prune("--days", "1") == {}
    age(2)
    assert prune("--days", "90") == {"notifications": 2}
    assert host.get("/me/notifications") == {"notifications": [], "seq": 1}
    guest.do(host.post("/rooms"), "join")
    assert [each["seq"] for each in host.get("/me/notifications")["notifications"]] == [2]


def test_a_room_that_is_being_watched_stays(host, age):
    room = closed_room(host)
    age(31)
    visit(room, host)
    assert prune() == {}


def test_a_dry_run_counts_what_a_real_one_deletes_in_batches(new_player, age):
    for _ in range(5):
        closed_room(host := new_player())
        finished_game(host, new_player())
    age(31)
    expected = {"closed rooms": 5, "finished games": 5, "unused guests": 10, "notifications": 15}
    assert prune("--finished-days", "30", "--dry-run") == expected
    assert (Room.objects.count(), Player.objects.count()) == (10, 10)
    assert prune("--finished-days", "30", "--batch", "2") == expected
    assert Room.objects.count() == Player.objects.count() == LoggedEvent.objects.count() == 0


def test_a_guest_who_starts_to_play_between_batches_stays(new_player, age):
    players = sorted((new_player() for _ in range(3)), key=lambda player: player.id)
    age(31)
    (guests,) = (stale for stale in pruning.find_prunable(30, None) if stale.name == "unused guests")
    batches = pruning.delete(guests, 1)
    assert next(batches) == 1
    players[1].post("/rooms")
    assert list(batches) == [1]
    assert str(Player.objects.get().id) == players[1].id


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres  # SQLite has no row locks.
def test_a_row_in_use_is_not_waited_for(age):
    def prune_on_another_connection():
        try:
            return prune()["closed rooms"]
        finally:
            connection.close()

    host = str(create_player()[0].id)
    rooms = [open_room(Configure().with_defaults(), Seating(Occupant(host)), "player").code for _ in range(2)]
    for code in rooms:
        perform(code, Caller(host), Leave())
    age(31)
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        Room.objects.select_for_update().get(code=rooms[0])
        assert thread.submit(prune_on_another_connection).result(30) == 1
    assert codes() == {rooms[0]}


def test_round_trips_go_once_their_game_is_over(host, guest):
    live, over = started_game(host, guest), finished_game(host, guest)
    rooms = (live["id"], over["id"], str(uuid4()))
    socket_store.add_round_trips([(room, player.id, 40) for room in rooms for player in (host, guest)])
    assert prune("--batch", "1") == {"round trips": 4}
    assert {str(trips.room_id) for trips in RoundTrips.objects.all()} == {live["id"]}


def test_an_old_outage_stays_while_a_game_has_not_been_told_of_it(host, guest, time, age):
    Outage.objects.create(start=time.now - 9000, end=time.now - 1000)
    room = started_game(host, guest)
    Outage.objects.create(start=time.now + 1000, end=time.now + 9000)
    RoomOutage.objects.create(room_id=room["id"], start=time.now + 1000, end=time.now + 9000)
    age(31)
    assert prune() == {"outages": 1, "notifications": 2}
    Room.objects.filter(code=room["code"]).update(status="finished")
    Outage.objects.create(start=time.now - DAY, end=time.now)
    assert prune() == {"outages": 1, "outages of single rooms": 1}
    assert Outage.objects.get().end == time.now


def test_staff_sessions_go_once_they_have_ended(time):
    for key, offset in (("ended", -1000), ("open", 1000)):
        Session.objects.create(session_key=key, expire_date=to_datetime(time.now + offset))
    assert prune() == {"ended staff sessions": 1}
    assert Session.objects.get().session_key == "open"


def test_a_dead_process_goes_with_its_sockets(host, age):
    visit(host.post("/rooms"), host)
    assert prune() == {}
    age(2)
    assert prune() == {"dead processes": 1}
    assert Process.objects.count() == OpenSocket.objects.count() == 0


def test_past_days_and_weeks_go_and_the_leaderboards_read_the_same(host, guest, age):
    def crack_a_stage(player):
        run = player.post("/runs")
        secret = Run.objects.get(id=run["id"]).load().current.secret
        assert player.post(f"/runs/{run['id']}/guess", stage=1, number=1, pegs=secret)["cracked"]

    def leaderboards():
        return [guest.get(f"/leaderboards/distinct?period={period}") for period in ("all", "week", "day")]

    crack_a_stage(host)
    age(14)
    crack_a_stage(guest)
    before = leaderboards()
    assert prune("--days", "1") == {"past standings": 2, "past tallies": 2}
    assert leaderboards() == before
    assert Standing.objects.count() == 4


@pytest.mark.parametrize(("option", "value"), [("--days", "0"), ("--finished-days", "1"), ("--batch", "-1")])
def test_an_unsafe_option_is_refused(option, value):
    with pytest.raises(CommandError, match=f"{option} must be from"):
        prune(option, value)
