"""Rate limits, counted across two processes that each stand behind one proxy."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.cluster.cluster import Cluster
from tests.support.clients import Player, Socket, refusal, started_game
from tests.support.rows import row

LIMIT = 6
TRIES = 20
READS, LIGHT_READS = 100, 4
_addresses = (f"203.0.113.{number}" for number in count(1))


@pytest.fixture(scope="module")
def strict_cluster(tmp_path_factory, services):
    rates = ("PLAYERS", "WRONG_CODES", "COMMANDS", "FRAMES", "REVIEWS")
    settings = {f"MASTERMIND_LIMIT_{name}": f"{LIMIT}/hour" for name in rates}
    settings["MASTERMIND_LIMIT_READS"] = f"{READS}/hour"
    settings |= {"MASTERMIND_RATE_LIMITS": "on", "MASTERMIND_LIMIT_SOCKETS": 3, "MASTERMIND_PROXIES": 1}
    with closing(Cluster(tmp_path_factory.mktemp("strict"), *services, **settings)) as made:
        yield made


@pytest.fixture
def strict(strict_cluster):
    yield strict_cluster.mend()
    strict_cluster.require_clean_logs()


@pytest.fixture
def clients(strict):
    """One for each process, both from the same new address."""
    address = next(_addresses)
    return [strict.http(index, headers={"X-Forwarded-For": address}) for index in (0, 1)]


def at_once(attempt, tries=TRIES):
    with ThreadPoolExecutor(tries) as threads:
        return list(threads.map(attempt, range(tries)))


def statuses(clients, method, path, player=None):
    """Of many requests at the same moment, half to each process."""
    headers = {"Authorization": f"Bearer {player.token}"} if player else {}
    replies = at_once(lambda n: clients[n % 2].request(method, f"/api/v1{path}", headers=headers))
    assert all(int(reply.headers["Retry-After"]) > 0 for reply in replies if reply.status_code == 429)
    return Counter(reply.status_code for reply in replies)


def test_new_players_are_limited_by_address(strict, clients):
    assert statuses(clients, "POST", "/players") == {201: LIMIT, 429: TRIES - LIMIT}
    assert Player(strict.http(0, headers={"X-Forwarded-For": next(_addresses)})).token


def test_wrong_codes_are_limited_by_address_and_the_seated_play_on(clients):
    host, stranger = Player(clients[0]), Player(clients[1])
    room = host.post("/rooms")
    assert statuses(clients, "GET", "/rooms/BBBBBB", stranger) == {404: LIMIT, 429: TRIES - LIMIT}
    assert refusal(stranger.attempt(room, "join")) == (429, "rate_limited")
    assert host.see(room)["you"] == "host"


def test_commands_are_limited_by_player_over_rest_and_sockets_together(clients):
    player, classmate = Player(clients[0]), Player(clients[1])
    room = classmate.post("/rooms")
    assert statuses(clients, "POST", "/rooms", player) == {201: LIMIT, 429: TRIES - LIMIT}
    with player.open_socket(room) as socket:
        assert socket.command("join")["code"] == "rate_limited"
    assert classmate.do(room, "leave")["status"] == "closed"


def read_a_whole_limit(clients, player):
    return sum((statuses(clients, "GET", "/me", player) for _ in range(READS // TRIES)), Counter())


def test_reads_that_each_process_held_back_are_counted(clients):
    player = Player(clients[0])
    assert read_a_whole_limit(clients, player) == {200: READS}
    assert statuses(clients, "GET", "/me", player) == {429: TRIES}


def test_another_process_lets_only_light_use_past_a_spent_limit(clients):
    player = Player(clients[0])
    assert read_a_whole_limit(clients[:1] * 2, player) == {200: READS}
    assert statuses(clients[1:] * 2, "GET", "/me", player) == {200: LIGHT_READS, 429: TRIES - LIGHT_READS}


def test_reviews_are_limited_by_player(clients):
    host, guest = map(Player, clients)
    room = host.do(started_game(host, guest), "resign")
    path = f"/rooms/{room['code']}/boards/1/review"
    assert statuses(clients, "GET", path, host) == {200: LIMIT, 429: TRIES - LIMIT}


def test_needless_frames_are_limited_by_player(strict, clients):
    player = Player(clients[0])
    room = player.post("/rooms")
    with player.open_socket(room) as first, player.open_socket(room, strict.urls[1]) as second:
        for _ in range(LIMIT - 2):  # Each hello has counted as one.
            first.send("not JSON")
        assert first.command("join")["type"] == "ack"
        second.send("not JSON")
        assert second.dismissal() == ("rate_limited", 4429)


def test_open_sockets_are_limited_by_player(strict, clients):
    player = Player(clients[0])
    path = f"/ws/v1/rooms/{player.post('/rooms')['code']}"
    with ExitStack() as stack:
        sockets = [stack.enter_context(Socket(strict.urls[n % 2], path)) for n in range(LIMIT)]
        at_once(lambda n: sockets[n].send({"type": "hello", "token": player.token}), LIMIT)
        refused = [socket for socket in sockets if socket.receive()["type"] != "welcome"]
        assert [socket.dismissal() for socket in refused] == [("rate_limited", 4429)] * (LIMIT - 3)


@pytest.mark.parametrize("seen_by_proxy", ["198.51.100.7", "2001:db8:0:1::{n}"])
def test_a_made_up_address_does_not_dodge_a_limit(strict, seen_by_proxy):
    client = strict.http(0)

    def attempt(n):
        forwarded = f"192.0.2.{n}, {seen_by_proxy.format(n=n)}"
        return client.post("/api/v1/players", headers={"X-Forwarded-For": forwarded}).status_code

    assert Counter(at_once(attempt)) == {201: LIMIT, 429: TRIES - LIMIT}


def test_with_no_proxy_the_forwarding_header_is_ignored(cluster):
    cluster.http(0).get("/api/v1/forged", headers={"X-Forwarded-For": "192.0.2.1"})
    assert " 127.0.0.1 GET /api/v1/forged 404 " in cluster.log_line(0, "/forged")


def test_without_redis_each_process_counts_alone_and_play_goes_on(strict, clients):
    host, guest = map(Player, clients)
    strict.redis.stop()
    room = started_game(host, guest)
    assert host.do(room, "guess", board=1, number=1, pegs=row("ROYG"))["boards"][0]["guesses"]
    assert statuses(clients, "POST", "/players") == {201: 2 * LIMIT, 429: TRIES - 2 * LIMIT}
