"""Under Compose, nobody loses while Caddy, or the network before it, is down."""

import sys
from functools import partial

import pytest

from tests.cluster.cluster import require
from tests.cluster.front_trials import lose_the_front
from tests.cluster.fronts import compose, network_cut, proxy_frozen, proxy_stopped, side_by_side

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Replicas need addresses of their own.")
CASES = {
    "stopped": (compose, proxy_stopped),
    "frozen": (partial(compose, REPLICAS="1"), proxy_frozen),
    "cut off": (partial(compose, domain=True), network_cut),
}


@pytest.fixture(scope="module")
def trials():
    require("caddy")
    with side_by_side(lose_the_front, CASES) as started:
        yield started


@pytest.mark.parametrize("case", CASES)
def test_rated_games_get_their_time_back_when_caddy_is(trials, case):
    trials[case].result()
