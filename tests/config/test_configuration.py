import socket
import stat

import pytest

from tests.support.clients import Player, http_client, ok, refusal
from tests.support.server import MASTERMIND, Server, mastermind, refused_start
from tests.support.services import spare_port

POSTGRES, REDIS = "postgres://me:hunter2@127.0.0.1/name", "redis://127.0.0.1/0"


@pytest.mark.parametrize(
    ("variables", "to_set"),
    [
        ({"DATABASE_URL": POSTGRES}, "set REDIS_URL"),
        ({"REDIS_URL": REDIS}, "set DATABASE_URL"),
        ({"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/name", "REDIS_URL": REDIS}, "Set DATABASE_URL"),
        ({"DATABASE_URL": POSTGRES, "REDIS_URL": "127.0.0.1:6379"}, "Set REDIS_URL"),
        ({"PUBLIC_URL": "play.example.com"}, "Set PUBLIC_URL"),
        ({"MASTERMIND_RATE_LIMITS": "of"}, "Set MASTERMIND_RATE_LIMITS"),
        ({"MASTERMIND_LIMIT_PLAYERS": "lots"}, "Set MASTERMIND_LIMIT_PLAYERS"),
        ({"MASTERMIND_DATA_DIR": "/dev/null/data"}, "Set MASTERMIND_DATA_DIR"),
    ],
)
def test_a_half_made_configuration_says_what_to_set(tmp_path, variables, to_set):
    done = mastermind("serve", "--port", 0, **{"MASTERMIND_DATA_DIR": tmp_path} | variables)
    assert done.returncode == 1
    assert to_set in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize("argument", ["8001", "--noreload"])
def test_runserver_refuses_djangos_arguments_and_shows_its_own(tmp_path, argument):
    done = mastermind("runserver", argument, MASTERMIND_DATA_DIR=tmp_path)
    assert done.returncode == 2
    assert f"unrecognized arguments: {argument}" in done.stderr
    assert "--port PORT" in done.stderr


@pytest.mark.slow
def test_with_nothing_set_debug_is_off_and_the_key_is_made_once(tmp_path):
    show = "from django.conf import settings; print(settings.DEBUG, settings.SECRET_KEY)"
    first, second = (
        mastermind("shell", "-v0", "-c", show, MASTERMIND_DATA_DIR=tmp_path).stdout for _ in range(2)
    )
    key = tmp_path / "secret_key"
    assert first.split() == second.split() == ["False", key.read_text()]
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


@pytest.mark.slow
def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        done = mastermind("serve", "--port", holder.getsockname()[1], MASTERMIND_DATA_DIR=tmp_path)
    assert (done.returncode, "Try another --port" in done.stderr) == (1, True)


@pytest.mark.slow
def test_a_public_url_names_the_one_host_that_is_served(new_server):
    with http_client(new_server(PUBLIC_URL="https://play.example.com/").start().url) as http:
        assert Player(http).post("/rooms")["invite_url"].startswith("https://play.example.com/join/")
        assert ok(http.get("/api/v1/rules", headers={"Host": "play.example.com"}))
        assert refusal(http.get("/api/v1/rules", headers={"Host": "other.example"})) == (
            400,
            "invalid_request",
        )


class ServerWithNoPortFlag(Server):
    command = (*MASTERMIND, "serve")


@pytest.mark.slow
def test_a_platforms_variables_and_settings_of_ones_own(tmp_path):
    (tmp_path / "mine.py").write_text("from config.settings import *\nX_FRAME_OPTIONS = 'SAMEORIGIN'")
    port = spare_port()
    own = {"DJANGO_SETTINGS_MODULE": "mine", "PYTHONPATH": tmp_path}
    server = ServerWithNoPortFlag(tmp_path, PORT=port, ALLOWED_HOSTS='"a.example,b.example"', **own).start()
    try:
        with http_client(f"http://127.0.0.1:{port}", headers={"Host": "a.example"}) as http:
            page = http.get("/admin/login/")
    finally:
        server.stop()
    assert (page.status_code, page.headers["X-Frame-Options"]) == (200, "SAMEORIGIN")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [("PORT", "http"), ("DJANGO_SETTINGS_MODULE", "nowhere.settings"), ("DJANGO_SETTINGS_MODULE", "json")],
)
def test_a_variable_of_the_platform_that_cannot_be_used(tmp_path, name, value):
    assert name in refused_start(tmp_path, **{name: value})
