from contextlib import closing

import pytest

from tests.cluster.cluster import Cluster
from tests.cluster.crowd import Crowd
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="package")
def services():
    """Apart from those of the other tests, since these get stopped."""
    with closing(Postgres()) as postgres, closing(Redis()) as redis:
        yield postgres, redis


@pytest.fixture(scope="package")
def shared_cluster(tmp_path_factory, services):
    # The default limits are on, so that every fault meets them too. Only new players come too fast.
    settings = {"MASTERMIND_RATE_LIMITS": "on", "MASTERMIND_LIMIT_PLAYERS": "10000/hour"}
    with closing(Cluster(tmp_path_factory.mktemp("cluster"), *services, **settings)) as made:
        yield made


@pytest.fixture
def cluster(shared_cluster):
    yield shared_cluster.mend()
    shared_cluster.require_clean_logs()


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
