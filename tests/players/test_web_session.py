"""The cookie from which the web client restores its token."""

from http.cookies import SimpleCookie

import pytest

from players.actions.players import ban

OWN_PAGE = {"Sec-Fetch-Site": "same-origin"}
HTTP, HTTPS = "http://testserver/session", "https://testserver/session"


def keep(http, player, url=HTTP, page=OWN_PAGE):
    return http.put(url, headers=page | {"Authorization": f"Bearer {player.token}"})


def restored(http, url=HTTP, page=OWN_PAGE):
    reply = http.post(url, headers=page)
    assert reply.status_code in (200, 204)
    assert "no-store" in reply.headers["Cache-Control"]
    return reply.json()["token"] if reply.content else None


def test_the_cookie_gives_back_the_token_that_was_kept_last(http, host, guest):
    assert restored(http) is None
    for player in (host, guest):
        assert keep(http, player).status_code == 204
        assert restored(http) == player.token


@pytest.mark.parametrize(
    ("url", "name", "path"),
    [(HTTP, "mastermind_player", "/session"), (HTTPS, "__Host-mastermind_player", "/")],
)
def test_the_cookie_is_long_lived_and_hidden_from_scripts(http, host, url, name, path):
    cookie = SimpleCookie(keep(http, host, url).headers["Set-Cookie"])[name]
    assert (cookie["httponly"], cookie["samesite"], int(cookie["max-age"])) == (True, "Strict", 400 * 86_400)
    assert (bool(cookie["secure"]), cookie["path"], cookie["domain"]) == (url == HTTPS, path, "")
    assert restored(http, url) == host.token
    http.delete(url, headers=OWN_PAGE)
    assert not http.cookies


def test_a_cookie_set_over_http_does_not_count_over_https(http, host):
    keep(http, host)
    assert restored(http, HTTPS) is None


def test_the_api_takes_no_cookie(http, host):
    keep(http, host, HTTPS)
    reply = http.get("https://testserver/api/v1/me")
    assert host.token in reply.request.headers["Cookie"]
    assert reply.status_code == 401


def test_removing_the_device_or_the_player_ends_the_cookie(http, host):
    tablet = host.another_device()
    [device] = (each for each in tablet.get("/me/devices")["results"] if each["current"])
    for holder, path in ((tablet, f"/me/devices/{device['id']}"), (host, "/me")):
        keep(http, holder)
        assert host.request("DELETE", path).is_success
        assert restored(http) is None
        assert not http.cookies


def test_a_banned_player_is_restored(http, host):
    keep(http, host)
    ban(host.id)
    assert restored(http) == host.token


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer unknown", "Basic YTpi"])
def test_a_bad_token_leaves_the_cookie_alone(http, host, header):
    keep(http, host)
    assert http.put(HTTP, headers=OWN_PAGE | {"Authorization": header}).status_code == 401
    assert restored(http) == host.token


@pytest.mark.parametrize("value", ["unknown", '"\\377\\000"', "x" * 5000], ids=["unknown", "binary", "long"])
def test_a_spoilt_cookie_restores_nobody(http, value):
    assert restored(http, page=OWN_PAGE | {"Cookie": f"mastermind_player={value}"}) is None


@pytest.mark.parametrize(
    "page",
    [
        {},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://testserver"},
        {"Origin": "http://other.test"},
        {"Origin": "http://testserver:8001"},
        {"Origin": "https://testserver"},
        {"Origin": "null"},
    ],
)
def test_no_other_page_can_set_read_or_end_it(http, host, guest, page):
    keep(http, host)
    for method in ("PUT", "POST", "DELETE", "OPTIONS"):
        reply = http.request(method, HTTP, headers=page | {"Authorization": f"Bearer {guest.token}"})
        assert reply.status_code == 403
        assert "Access-Control-Allow-Origin" not in reply.headers
    assert restored(http) == host.token


@pytest.mark.parametrize("origin", ["http://testserver", "https://play.example"])
def test_a_browser_that_sends_only_its_origin_is_served(http, host, settings, origin):
    settings.PUBLIC_URL = "https://play.example"
    keep(http, host, page={"Origin": origin})
    assert restored(http, page={"Origin": origin}) == host.token


def test_a_get_gives_no_token(http, host):
    keep(http, host)
    assert http.get(HTTP, headers=OWN_PAGE).status_code == 405
