import json

import pytest

from games.solo.actions import runs
from tests.support.clients import ok, refusal

GUESS = {"stage": 1, "number": 1, "pegs": ["red", "orange", "yellow", "green"]}
TEXT = json.dumps(GUESS)


@pytest.fixture
def send(host):
    run = host.post("/runs")

    def post(content, content_type="application/json", slash=""):
        headers = {"Content-Type": content_type} if content_type else {}
        reply = host.request("POST", f"/runs/{run['id']}/guess{slash}", headers, content=content)
        assert reply.is_success or host.get(f"/runs/{run['id']}") == run
        return reply

    return post


@pytest.mark.parametrize(
    "options",
    [
        {"content": TEXT, "slash": "/"},
        {"content": TEXT.encode("utf-8-sig")},
        {"content": TEXT.encode("utf-16")},
        {"content": TEXT, "content_type": "application/x-www-form-urlencoded"},
        {"content": TEXT, "content_type": "Application/JSON; charset=UTF-8"},
        {"content": TEXT, "content_type": None},
        {"content": TEXT.replace("1", "1.0")},
        {"content": TEXT.replace("1", "1e0")},
        {"content": TEXT.replace("red", " RED ").replace("green", "Green")},
    ],
)
def test_ordinary_variations_just_work(send, options):
    assert ok(send(**options))["run"]["stages"][0]["guesses"][0]["pegs"] == GUESS["pegs"]


@pytest.mark.parametrize(
    ("content", "pointer"),
    [
        ("{", ""),
        ("[]", ""),
        ("null", ""),
        pytest.param("[" * 8000 + "]" * 8000, "", id="deep"),
        pytest.param(
            '{"pegs":' + "[" * 1000 + "]" * 1000 + ',"stage":1,"number":1}', "/pegs", id="deep pegs"
        ),
        (TEXT.replace("red", "\\ud800"), ""),
        (TEXT.replace("red", "r\xe9d").encode("latin-1"), ""),
        (TEXT.replace('"number": 1', '"number": NaN'), ""),
        *((json.dumps(GUESS | {"number": bad}), "/number") for bad in ("1", 1.5, True, 0, 2**70, None)),
        *((json.dumps(GUESS | {"pegs": bad}), "/pegs") for bad in ("red", [1, 2, 3, 4], None, {})),
        (json.dumps(GUESS | {"peg/s": 1}), "/peg~1s"),
        ("", "/stage"),
    ],
)
def test_a_bad_body_names_its_cause(send, content, pointer):
    reply = send(content)
    assert refusal(reply) == (400, "invalid_request")
    assert reply.json()["errors"][0]["pointer"] == pointer


def test_an_error_stays_short_however_much_is_wrong(send):
    reply = send(json.dumps({f"k{n}": 0 for n in range(1200)}))
    assert refusal(reply) == (400, "invalid_request")
    assert len(reply.content) < 2000


@pytest.mark.parametrize("size", [16 * 1024 + 1, 300_000])
def test_a_long_body(send, size):
    assert refusal(send(TEXT.ljust(size))) == (413, "too_large")
    assert send(TEXT.ljust(16 * 1024)).is_success


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        ("stage=1", "application/x-www-form-urlencoded", "not valid JSON"),
        (TEXT.encode("utf-16-le"), "application/json", "Encode it as UTF-8"),
        (TEXT.encode("utf-32"), "application/json", "Encode it as UTF-8"),
    ],
)
def test_a_body_that_is_not_json_text_is_told_so(send, content, kind, cause):
    reply = send(content, kind)
    assert refusal(reply) == (400, "invalid_request")
    assert cause in reply.json()["detail"]


def test_another_media_type_is_told_which_header_to_set(send):
    reply = send(TEXT, "text/xml")
    assert refusal(reply) == (415, "unsupported_media_type")
    assert "Content-Type: application/json" in reply.json()["detail"]


def test_unknown_routes_and_methods(http):
    for path in ("/api", "/api/v2/me", "/api/v1/nope", "/api/v1/runs/x/stages/y/review"):
        assert refusal(http.post(path)) == (404, "not_found")
    for path in ("/api/v1/me", "/api/v1/openapi.json"):
        reply = http.put(path)
        assert refusal(reply) == (405, "method_not_allowed")
        assert "GET" in reply.headers["Allow"]


def test_a_crash_is_a_problem_document_that_tells_nothing(send, monkeypatch, caplog):
    monkeypatch.setattr(runs, "guess", lambda *_: 1 / 0)
    reply = send(TEXT)
    assert refusal(reply) == (500, "server_error")
    assert "division" in caplog.text
    assert "division" not in reply.text


def test_any_origin_may_call(http):
    origin = {"Origin": "https://elsewhere.example"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "idempotency-key"}
    preflight = http.options("/api/v1/rooms", headers=origin | asking)
    assert preflight.is_success
    assert "idempotency-key" in preflight.headers["Access-Control-Allow-Headers"]
    assert http.get("/api/v1/me", headers=origin).headers["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in http.get("/admin/login/", headers=origin).headers
