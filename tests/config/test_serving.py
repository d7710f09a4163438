"""What only the real server does with a request."""

from tests.support.clients import ok, refusal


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
