"""What only the real server does with a request."""

import gzip
import zlib

import pytest

from tests.support.clients import Socket, ok, refusal


def test_a_chunked_body_is_read(live_http):
    chunks = iter([b'{"name":', b' "Chunked"}'])
    assert ok(live_http.post("/api/v1/players", content=chunks))["name"] == "Chunked"


def test_a_header_that_django_cannot_parse(live_http):
    reply = live_http.post(
        "/api/v1/players", headers={"Content-Type": "application/json; charset*=bogus''x%41"}
    )
    assert refusal(reply) == (400, "invalid_request")


def test_a_client_cannot_move_the_root_path(live_http):
    reply = live_http.get("/admin/", headers={"Daphne-Root-Path": "/elsewhere"})
    assert reply.headers["Location"].startswith("/admin/login/")


def test_the_web_client_is_served_under_a_strict_policy(live_http):
    for path in ("/", "/join/BCDFGH"):
        page = live_http.get(path)
        assert page.text.lower().startswith("<!doctype html>")
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert "javascript" in live_http.get("/static/webclient/mastermind.js").headers["Content-Type"]


def test_head_has_no_body_and_leaves_the_connection_usable(live_http):
    for path in ("/api/v1/rules", "/healthz", "/static/admin/css/base.css"):
        assert (live_http.head(path).status_code, live_http.get(path).status_code) == (200, 200)


@pytest.mark.parametrize(
    "origin", ["myapp://", "capacitor://localhost", "file://", "null", "", "an app", "https://a.example:port"]
)
def test_any_origin_may_call_the_api_and_open_a_socket(server, live_player, origin):
    player = live_player()
    with Socket(server.url, "/ws/v1/me", additional_headers={"Origin": origin}) as socket:
        socket.send({"type": "hello", "token": player.token})
        assert socket.receive()["type"] == "welcome"
    if origin:
        asking = {"Origin": origin, "Access-Control-Request-Method": "GET"}
        for method in ("OPTIONS", "GET"):
            assert player.request(method, "/me", asking).headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize(
    ("encoding", "encode"),
    [("gzip", gzip.compress), ("deflate", zlib.compress), ("identity, GZIP", gzip.compress)],
)
def test_a_compressed_body_is_refused_by_its_encoding(live_http, encoding, encode):
    headers = {"Content-Type": "application/json", "Content-Encoding": encoding}
    reply = live_http.post("/api/v1/players", content=encode(b'{"name": "Packed"}'), headers=headers)
    assert refusal(reply) == (415, "unsupported_media_type")
    assert encoding in reply.json()["detail"]
    assert reply.headers["Accept-Encoding"] == "identity"


@pytest.mark.parametrize("encoding", ["identity", "Identity", ""])
def test_a_body_that_says_it_is_not_encoded_is_read(live_http, encoding):
    reply = live_http.post("/api/v1/players", json={"name": "Plain"}, headers={"Content-Encoding": encoding})
    assert ok(reply)["name"] == "Plain"
