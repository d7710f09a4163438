"""What a check of the front proves, and who counts as a client."""

import asyncio
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from core.outages import front
from tests.support.services import spare_port


def leads_here(url):
    return asyncio.run(front.leads_here(url, seconds=30))


def test_a_check_passes_only_at_a_server_with_our_secret_key(settings, server):
    assert not leads_here(server.url)
    settings.SECRET_KEY = (server.settings["MASTERMIND_DATA_DIR"] / "secret_key").read_text()
    assert leads_here(server.url)
    assert not leads_here(f"http://127.0.0.1:{spare_port()}")


def test_a_server_that_echoes_the_check_proves_nothing():
    class Echo(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(204)
            self.send_header("Mastermind-Proof", self.path.rpartition(".")[2])
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Echo) as echo:
        threading.Thread(target=echo.handle_request).start()
        assert not leads_here(f"http://127.0.0.1:{echo.server_port}")


@pytest.mark.parametrize("query", [b"", b"check=", b"check=a.b", b"check=\xff.\xfe", b"proxy=1"])
def test_any_other_query_is_an_ordinary_health_check(query):
    assert front.reply_to_check({"type": "http", "path": "/healthz", "query_string": query}) is None


def test_only_a_server_behind_a_proxy_has_a_front(settings):
    settings.PUBLIC_URL = "https://localhost"
    assert front.addresses() == []
    settings.TRUSTED_PROXIES = 1
    assert front.addresses() == ["https://localhost"]


@pytest.mark.parametrize(
    ("path", "peer", "is_forwarded", "is_client"),
    [
        ("/api/v1/me", "127.0.0.1", True, True),
        ("/ws/v1/me", "192.0.2.1", False, True),
        ("/api/v1/me", "127.0.0.1", False, False),
        ("/api/v1/me", "::1", False, False),
        ("/readyz", "192.0.2.1", True, False),
        ("/", "192.0.2.1", True, False),
    ],
)
def test_who_counts_as_a_client(settings, path, peer, is_forwarded, is_client):
    settings.PUBLIC_URL, settings.TRUSTED_PROXIES = "https://localhost:8443", 1
    headers = [(b"host", b"localhost")] + [(b"x-forwarded-for", b"192.0.2.7")] * is_forwarded
    (clients := front.Clients()).note(
        {"type": "http", "path": path, "client": [peer, 0], "headers": headers}, receive=None
    )
    assert (bool(clients.request_at), clients.have_used_public_url) == (is_client, is_client)
