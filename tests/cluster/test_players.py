"""Devices and notifications, with each socket on another process than the request that moves it."""

import psycopg
import pytest

from tests.support.clients import ok, started_game


@pytest.fixture(params=["Redis up", "Redis down"])
def either_way(request, cluster):
    if request.param == "Redis down":
        cluster.redis.stop()
    return cluster


def heard(socket, count):
    return [socket.until("notification")["notification"] for _ in range(count)]


def test_a_removed_device_is_closed_on_the_other_process(either_way):
    first, _ = either_way.players()
    second = first.another_device(either_way.http(1))
    with second.open_socket(first.post("/rooms")) as in_room, second.listen() as own:
        first.request("DELETE", f"/me/devices/{second.device['id']}")
        assert in_room.dismissal() == own.dismissal() == ("unauthenticated", 4401)


def test_notifications_come_once_and_in_order_across_a_reconnection(either_way):
    host, guest = either_way.players()

    def join(times):
        for _ in range(times):
            guest.do(host.post("/rooms"), "join")

    with host.listen() as socket:
        join(3)
        received = heard(socket, 3)
    join(2)
    with host.listen(after=3) as socket:
        join(2)
        received += heard(socket, 4)
        join(1)
        received += heard(socket, 1)
    assert received == host.get("/me/notifications")["notifications"]
    assert [each["seq"] for each in received] == list(range(1, 9))


def test_rooms_that_tell_the_same_two_players_at_once_never_deadlock(cluster):
    one, other = cluster.players()
    pairs = [(one, other), (other, one)] * 6
    rooms = [started_game(host, guest, turn_seconds=5) for host, guest in pairs]
    with one.listen(after=0) as socket:
        # Both processes' timers end them all, and each ending is told to both players.
        received = heard(socket, 2 * len(rooms))
    assert [each["seq"] for each in received] == list(range(1, 25))
    assert other.get("/me")["notification_seq"] == 24
    assert not [server for server in cluster.servers if "timer failed" in server.log]


def test_a_room_does_not_wait_for_a_player_who_is_locked(cluster):
    host, guest = cluster.players()
    room = started_game(host, guest)
    with psycopg.connect(cluster.database_url) as stuck:
        stuck.execute("SELECT 1 FROM players_player WHERE id = %s FOR NO KEY UPDATE", [host.id])
        ok(guest.attempt(room, "resign"))
        assert host.get("/me")["notification_seq"] == 2
