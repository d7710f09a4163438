"""Nobody loses while the manual's nginx, or the network before it, is down. Silence is no outage."""

import time

import pytest

from tests.cluster.cluster import milliseconds, require, time_given_back, unless_stalled
from tests.cluster.front_trials import lose_the_front
from tests.cluster.fronts import behind_nginx, network_cut, proxy_frozen, proxy_stopped, side_by_side
from tests.support.clients import Player, started_game
from tests.support.rows import row

FAULTS = {"stopped": proxy_stopped, "frozen": proxy_frozen, "cut off": network_cut}


@pytest.fixture(scope="module")
def trials():
    """The tests that come before the one which reads these run while they wait."""
    require("nginx")
    require("openssl")
    with side_by_side(lose_the_front, {name: (behind_nginx, f) for name, f in FAULTS.items()}) as started:
        yield started


@pytest.fixture(scope="module")
def site(trials):
    with behind_nginx() as made, made.http() as http:
        made.host, made.guest = Player(http), Player(http)
        made.wait_for_checks()
        yield made


def sleep_until(instant, and_seconds):
    time.sleep(max(0, milliseconds(instant) / 1000 + and_seconds - time.time()))


def test_a_player_who_has_left_wins_when_the_other_goes_quiet(site):
    def trial():
        room = started_game(site.host, site.guest, mode="match", turn_seconds=5)
        (owed,) = site.host.do(room, "lock", board=1, pegs=row("ROYG"))["owed"]
        sleep_until(owed["deadline"], 4)
        looked_at = time.time() * 1000
        last = site.host.transcript(room)["events"][-1]
        return None if time_given_back(site.host, room) else (last, looked_at)

    last, looked_at = unless_stalled(trial)
    assert (last["verdict"]["winner"], last["verdict"]["reason"]) == ("host", "timeout")
    assert milliseconds(last["at"]) < looked_at  # With no client heard.
    assert "/healthz" not in (site.proxy.folder / "access.log").read_text()


def test_a_deadline_that_falls_before_the_outage_is_noticed_is_not_judged(site):
    room = started_game(site.host, site.guest, mode="match", turn_seconds=5)
    sleep_until(room["owed"][0]["deadline"], -1)
    with network_cut(site):
        time.sleep(6)
    assert site.host.do(room, "lock", board=1, pegs=row("ROYG"))["verdict"] is None


def test_a_process_that_restarts_while_nginx_is_down_still_waits_for_it(site):
    room = started_game(site.host, site.guest, mode="match", turn_seconds=600)
    with proxy_stopped(site):
        site.servers[0].kill()
        site.servers[0].start()
        time.sleep(6)
        back_at = time.time() * 1000
    site.host.do(room, "lock", board=1, pegs=row("ROYG"))
    assert milliseconds(time_given_back(site.host, room)[-1]["down_until"]) >= back_at


@pytest.mark.parametrize("case", FAULTS)
def test_rated_games_get_their_time_back_when_nginx_is(trials, case):
    trials[case].result()
