"""What staff do on one process reaches players on another, and the login lock holds across them all."""

import sys
from contextlib import ExitStack, closing

import httpx
import pytest

from tests.cluster.cluster import require
from tests.cluster.compose import Stack
from tests.support.admin import AdminVisitor
from tests.support.clients import Player, refusal, started_game

PASSWORD = "a long enough password"
REFUSED, LOCKED_OUT = 200, 429


def test_a_ruling_and_a_ban_reach_sockets_on_another_process(cluster):
    cluster.servers[0].add_superuser("referee", PASSWORD)
    host, guest = Player(cluster.http(1)), Player(cluster.http(1))
    room = host.do(host.do(started_game(host, guest), "resign"), "dispute", reason="My line dropped.")
    with (
        closing(AdminVisitor(cluster.urls[0]).log_in("referee", PASSWORD)) as staff,
        host.open_socket(room) as hosts,
        guest.open_socket(room) as guests,
    ):
        dispute = f"/admin/rooms/dispute/{room['id']}/change/"
        staff.submit(dispute, "/rule/", status="upheld", outcome="host", note="It did.")
        for socket in (hosts, guests):
            assert socket.until("verdict.amended")["verdict"]["winner"] == "host"
            assert socket.until("dispute.changed")["dispute"]["status"] == "upheld"

        staff.submit(f"/admin/players/player/{guest.id}/change/", "/ban/")
        assert guests.dismissal() == ("banned", 4403)
        assert refusal(guest.request("POST", "/runs")) == (403, "banned")
        assert hosts.command("rematch")["type"] == "ack"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has many loopback addresses unasked.")
def test_behind_the_proxy_the_login_lock_follows_the_visitors_own_address():
    require("caddy")
    with Stack() as stack, ExitStack() as visitors:
        stack.up()
        stack.replicas[0].add_superuser("referee", PASSWORD)

        def try_login(address, password, **headers):
            transport = httpx.HTTPTransport(local_address=address)
            visitor = visitors.enter_context(
                AdminVisitor(stack.caddy.url, transport=transport, headers=headers)
            )
            return visitor.try_login("referee", password)

        made_up = [{"X-Forwarded-For": f"198.51.100.{host}"} for host in range(5)]
        statuses = [try_login("127.0.9.1", "wrong", **header).status_code for header in made_up]
        assert statuses == [REFUSED] * 4 + [LOCKED_OUT]
        assert try_login("127.0.9.1", PASSWORD).status_code == LOCKED_OUT
        assert try_login("127.0.9.2", PASSWORD).url.path == "/admin/"
