"""A change of name reaches the sockets of every process."""

from contextlib import closing

from tests.support.admin import AdminVisitor
from tests.support.clients import started_game

PASSWORD = "a long enough password"


def guest_in(socket):
    guest = socket.until("players")["players"]["guest"]
    return guest["name"], guest["deleted"]


def test_a_reset_and_a_deletion_reach_the_opponent_on_another_process(cluster):
    cluster.servers[1].add_superuser("name-checker", PASSWORD)
    host, guest = cluster.players()
    with (
        closing(AdminVisitor(cluster.urls[1]).log_in("name-checker", PASSWORD)) as staff,
        host.open_socket(started_game(host, guest)) as socket,
    ):
        staff.submit(f"/admin/players/player/{guest.id}/change/", "/reset/")
        me = guest.get("/me")
        assert (guest_in(socket), bool(me["name_reset_at"])) == ((me["name"], False), True)
        guest.request("DELETE", "/me")
        assert guest_in(socket) == ("Deleted player", True)


def test_a_change_of_which_no_notice_came_is_found_by_the_sweep(cluster):
    host, guest = cluster.players()
    room = host.do(started_game(host, guest), "resign")
    with host.open_socket(room) as socket:
        for name in ("First", "Second"):  # The check that follows a hello can find only one of them.
            cluster.sql("UPDATE players_player SET name = %s WHERE id = %s", name, guest.id)
            assert guest_in(socket) == (name, False)
