"""What follows from the processes' checks of their front. tests/cluster has the same with real proxies."""

from uuid import uuid4

import pytest

from core.outages.heartbeat import Heartbeat
from core.outages.models import Outage, ServiceHeartbeat
from core.outages.reachability import Check, FrontWatch
from rooms.actions import timer
from tests.cluster.cluster import milliseconds
from tests.support.clients import started_game

URL = "http://127.0.0.1:1"  # Never called: the tests say how each check went.


class Replica:
    def __init__(self, time):
        self._time, self._heartbeat, self._watch = time, Heartbeat(uuid4()), FrontWatch(URL, lane=None)
        self.request_at = self.frame_at = 0

    def tick(self, works):
        """`works` is None for no check."""
        now = self._time.now
        self._watch.record(None if works is None else Check(now, now, works), self.request_at, self.frame_at)
        self._heartbeat.store()

    def run_for(self, seconds, works):
        for _ in range(seconds):
            self._time.advance(1)
            self.tick(works)


@pytest.fixture
def replica(db, time, settings):
    settings.PUBLIC_URL, settings.TRUSTED_PROXIES = URL, 1
    (running := Replica(time)).tick(works=True)
    return running


@pytest.fixture
def new_game(host, guest):
    return lambda turn_seconds=5: started_game(host, guest, mode="match", turn_seconds=turn_seconds)


@pytest.fixture
def after_the_timer(host):
    def see(room):
        timer.wake_after_outages(0)
        timer.apply_due_deadlines()
        return host.see(room)

    return see


def test_a_timeout_waits_for_a_check_after_the_deadline(replica, new_game, after_the_timer):
    room = new_game()
    replica.run_for(6, works=None)
    assert after_the_timer(room)["verdict"] is None
    replica.tick(works=True)
    assert after_the_timer(room)["verdict"]["reason"] == "timeout"
    assert not Outage.objects.exists()


def test_a_client_who_is_heard_does_as_well_as_a_check(time, replica, new_game, after_the_timer):
    room = new_game()
    replica.run_for(6, works=None)
    replica.request_at = time.now
    replica.tick(works=None)
    assert after_the_timer(room)["verdict"]["reason"] == "timeout"


def test_the_time_since_anything_got_through_is_given_back_once(time, replica, new_game, after_the_timer):
    room, reached_at = new_game(600), time.now
    replica.run_for(30, works=False)
    assert ServiceHeartbeat.objects.get().beat_at == reached_at  # This is how the queue knows.
    replica.tick(works=True)
    assert list(Outage.objects.values_list("start", "end")) == [(reached_at, time.now)]
    before, after = (milliseconds(seen["owed"][0]["deadline"]) for seen in (room, after_the_timer(room)))
    assert after - before == 30_000


def test_one_failed_check_is_no_outage(replica):
    for works in (False, True) * 5:
        replica.run_for(1, works)
    assert not Outage.objects.exists()


def test_a_front_that_never_worked_stops_no_clock(time, settings, replica, new_game, after_the_timer):
    settings.PUBLIC_URL = "http://127.0.0.1:2"
    watch, room = FrontWatch(settings.PUBLIC_URL, lane=None), new_game()
    for _ in range(6):
        replica.run_for(1, works=None)
        watch.record(Check(time.now, time.now, worked=False), 0, 0)
    assert after_the_timer(room)["verdict"]["reason"] == "timeout"


def test_a_front_that_has_moved_stops_no_clock_once_a_client_is_heard(
    time, replica, new_game, after_the_timer
):
    replica.run_for(10, works=False)
    replica.request_at = time.now
    replica.run_for(2, works=False)
    room = new_game()
    replica.run_for(6, works=False)
    assert after_the_timer(room)["verdict"]["reason"] == "timeout"
    assert Outage.objects.count() == 1


def test_nor_does_it_if_clients_are_heard_all_the_while(time, replica, new_game, after_the_timer):
    for _ in range(6):
        replica.request_at = time.now + 1000
        replica.run_for(1, works=False)
    room = new_game()
    replica.run_for(6, works=False)
    assert after_the_timer(room)["verdict"]["reason"] == "timeout"
    assert not Outage.objects.exists()


@pytest.mark.parametrize(("seconds", "outage_seconds"), [(10, 40), (30, 17)])
def test_open_sockets_count_only_if_they_outlast_a_proxys_shutdown(time, replica, seconds, outage_seconds):
    for _ in range(seconds):
        replica.frame_at = time.now + 1000
        replica.run_for(1, works=False)
    replica.run_for(40 - seconds, works=False)
    replica.tick(works=True)
    assert [(outage.end - outage.start) // 1000 for outage in Outage.objects.all()] == [outage_seconds]


def test_a_process_that_alone_cannot_check_makes_no_outage(time, replica):
    other = Replica(time)
    for second in range(30):
        other.run_for(1, works=False)
        replica.tick(works=True if second % 5 == 1 else None)
    assert not Outage.objects.exists()


def test_checks_go_on_after_the_clock_is_put_back(time, replica):
    time.advance(3600)
    replica.request_at = time.now
    replica.tick(works=True)
    time.advance(-3600)
    replica.tick(works=True)
    replica.run_for(10, works=False)
    replica.tick(works=True)
    assert list(Outage.objects.values_list("start", "end")) == [(time.now - 10_000, time.now)]
