from functools import partial

import httpx
import hypothesis
import pytest
from django.conf import settings
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections

from core import clock
from tests.support.clients import Player, http_client
from tests.support.server import Server, serving
from tests.support.services import new_database

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture
def http(db):
    """The API inside this process, in a transaction that is rolled back."""
    request_signals = (signals.request_started, signals.request_finished)
    for signal in request_signals:
        signal.disconnect(close_old_connections)
    transport = httpx.WSGITransport(WSGIHandler())
    with http_client("http://testserver", transport=transport) as client:
        yield client
    for signal in request_signals:
        signal.connect(close_old_connections)


@pytest.fixture
def new_player(http):
    return partial(Player, http)


@pytest.fixture
def host(new_player):
    return new_player("Host")


@pytest.fixture
def guest(new_player):
    return new_player("Guest")


class StoppedClock:
    now = 1_798_192_800_000  # Friday 25 December 2026, 10:00 UTC.

    def advance(self, seconds):
        self.now += round(seconds * 1000)


@pytest.fixture
def time(monkeypatch):
    stopped = StoppedClock()
    monkeypatch.setattr(clock, "now", lambda: stopped.now)
    return stopped


def storage_settings():
    """What puts a server on new, empty storage of the kind under test."""
    if not settings.DATABASE_URL:
        return {}
    return {"DATABASE_URL": new_database(settings.DATABASE_URL), "REDIS_URL": settings.REDIS_URL}


@pytest.fixture(scope="session")
def new_storage():
    """`storage_settings`, for tests that are to run on both kinds."""
    return storage_settings


@pytest.fixture(scope="session")
def server(tmp_path_factory, new_storage):
    """One real server, with rate limits off, for every test that leaves it running."""
    with serving(tmp_path_factory.mktemp("server"), **new_storage()) as running:
        yield running


@pytest.fixture
def new_server(tmp_path, new_storage):
    """Makes servers, not yet started, that share one new database."""
    storage, made = new_storage(), []

    def make(**variables):
        made.append(Server(tmp_path, **storage | variables))
        return made[-1]

    yield make
    for each in made:
        if hasattr(each, "process"):
            each.kill()


@pytest.fixture
def live_http(server):
    with http_client(server.url) as client:
        yield client


@pytest.fixture
def live_player(live_http):
    """Makes players on the real server."""
    return partial(Player, live_http)
