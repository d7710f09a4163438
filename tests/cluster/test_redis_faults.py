"""Losing Redis costs latency and nothing else."""

from contextlib import closing, contextmanager

import pytest
from redis import Redis

from tests.cluster.cluster import fetch, frozen, timed
from tests.cluster.silent_relay import SilentRelay
from tests.support.clients import Player, http_client, started_game
from tests.support.services import wait_until

EVENTS_WITHIN = 10
LIGHT_READS = 48  # As many as a process holds back from Redis, by default.


@contextmanager
def stopped(redis):
    redis.stop()
    yield
    redis.start()


def hung(redis):
    return frozen(redis.process.pid)


@pytest.mark.parametrize("outage", [stopped, hung])
def test_play_goes_on_without_redis(cluster, new_crowd, outage):
    crowd = new_crowd(cluster.urls)
    with outage(cluster.redis):
        ready = fetch(f"{cluster.urls[0]}/readyz")
        assert ready.status_code == 200
        assert "Nothing answers at REDIS_URL" in (detail := ready.json()["detail"])
        assert ready.json() == {"status": "degraded", "database": "ok", "redis": "down", "detail": detail}
        _require_events_to_cross(cluster)
        crowd.play_on(3)
    _require_redis_in_use(cluster)
    crowd.finish()
    assert crowd.setbacks == crowd.closures == []
    assert crowd.slowest_event < EVENTS_WITHIN


def test_a_process_starts_without_redis_and_takes_it_up_later(cluster):
    with stopped(cluster.redis):
        assert cluster.servers[0].stop() == 0
        cluster.servers[0].start()
        _require_events_to_cross(cluster)
    _require_redis_in_use(cluster)


@pytest.mark.parametrize("only_subscriptions", [True, False], ids=["the subscription", "every connection"])
def test_connections_that_go_silent_are_reported_and_replaced(services, lone_server, only_subscriptions):
    postgres, redis = services

    def status():
        return fetch(f"{server.url}/readyz").json()["status"]

    with closing(SilentRelay(redis)) as relay:
        server = lone_server(DATABASE_URL=postgres.new_database(), REDIS_URL=relay.url).start()
        wait_until(lambda: relay.has_live_subscription() and status() == "ok")

        relay.silence(only_subscriptions)
        wait_until(lambda: "The channel layer is down" in server.log)
        assert status() == "degraded"
        with http_client(server.url) as http:
            assert started_game(Player(http), Player(http))["status"] == "playing"

        relay.mend()
        wait_until(lambda: status() == "ok")
        assert relay.has_live_subscription()
        assert "The channel layer is back" in server.log

        relay.silence(only_subscriptions)
        wait_until(lambda: status() == "degraded")
        assert server.stop() == 0
    assert "Traceback" not in server.log


def _require_events_to_cross(cluster):
    host, guest = cluster.players()
    room = started_game(host, guest)
    with host.open_socket(room) as socket:
        guest.do(room, "resign")
        _, seconds = timed(lambda: socket.until("game.finished"))
    assert seconds < EVENTS_WITHIN


def _require_redis_in_use(cluster):
    cluster.mend()
    players = cluster.players()
    group = f"mastermind.{cluster.database_url.rpartition('/')[2]}.__group__notices.v2"
    with Redis.from_url(cluster.redis.url) as redis, redis.pubsub(ignore_subscribe_messages=True) as notices:
        wait_until(lambda: redis.pubsub_numsub(group)[0][1] == 2)
        notices.psubscribe(f"{group}.*")  # Each process's own.
        notices.get_message(timeout=5)
        for player, watcher in (players, players[::-1]):
            room = player.post("/rooms")
            with watcher.open_socket(room):
                player.do(room, "leave")
                _await_notice(notices, room["code"].encode(), b"room.closed")
            for _ in range(LIGHT_READS + 1):
                player.get("/me")
            assert redis.keys(f"mastermind-limits*{player.id}*")


def _await_notice(notices, *parts):
    def is_next():
        data = (notices.get_message() or {"data": b""})["data"]
        return all(part in data for part in parts)

    wait_until(is_next, pause=0.001)
