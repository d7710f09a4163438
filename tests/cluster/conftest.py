from contextlib import closing

import pytest

from tests.cluster.cluster import DEFAULT_LIMITS, Cluster
from tests.cluster.crowd import Crowd
from tests.support.server import Server
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="package")
def services():
    """Apart from those of the other tests, since these get stopped."""
    with closing(Postgres()) as postgres, closing(Redis()) as redis:
        yield postgres, redis


@pytest.fixture(scope="package")
def shared_cluster(tmp_path_factory, services):
    with closing(Cluster(tmp_path_factory.mktemp("cluster"), *services, **DEFAULT_LIMITS)) as made:
        yield made


@pytest.fixture
def cluster(shared_cluster):
    yield shared_cluster.mend()
    shared_cluster.require_clean_logs()


@pytest.fixture
def lone_server(tmp_path):
    """Makes servers on SQLite, not yet started, that share one folder."""
    made = []

    def make(kind=Server, **settings):
        made.append(kind(tmp_path, **DEFAULT_LIMITS | settings))
        return made[-1]

    yield make
    for server in made:
        if hasattr(server, "process"):
            server.kill()


@pytest.fixture
def new_crowd(tmp_path):
    made = []

    def make(urls, **options):
        made.append(Crowd(urls, tmp_path, **options))
        made[-1].play_on()
        return made[-1]

    yield make
    for crowd in made:
        crowd.abandon()
