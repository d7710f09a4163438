import socket
import stat

import pytest

from tests.support.clients import Player, http_client, ok, refusal
from tests.support.server import mastermind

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


def test_with_nothing_set_debug_is_off_and_the_key_is_made_once(tmp_path):
    show = "from django.conf import settings; print(settings.DEBUG, settings.SECRET_KEY)"
    first, second = (
        mastermind("shell", "-v0", "-c", show, MASTERMIND_DATA_DIR=tmp_path).stdout for _ in range(2)
    )
    key = tmp_path / "secret_key"
    assert first.split() == second.split() == ["False", key.read_text()]
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        done = mastermind("serve", "--port", holder.getsockname()[1], MASTERMIND_DATA_DIR=tmp_path)
    assert (done.returncode, "Try another --port" in done.stderr) == (1, True)


def test_a_public_url_names_the_one_host_that_is_served(new_server):
    with http_client(new_server(PUBLIC_URL="https://play.example.com/").start().url) as http:
        assert Player(http).post("/rooms")["invite_url"].startswith("https://play.example.com/join/")
        assert ok(http.get("/api/v1/rules", headers={"Host": "play.example.com"}))
        assert refusal(http.get("/api/v1/rules", headers={"Host": "other.example"})) == (
            400,
            "invalid_request",
        )
