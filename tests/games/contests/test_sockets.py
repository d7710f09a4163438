import json
from contextlib import ExitStack, closing
from itertools import pairwise

import pytest

from tests.cluster.cluster import milliseconds
from tests.players.receiver import Receiver
from tests.support.clients import Player, Socket, http_client
from tests.support.contests import Contest, frame_where
from tests.support.games import CODE
from tests.support.rows import row
from tests.support.services import wait_until


def without_time(contest):
    return contest | {"server_time": None}


def test_each_socket_follows_a_contest_as_its_own_reader(live_player):
    host, ann, bob = (live_player(name) for name in ("Host", "Ann", "Bob"))
    contest = Contest(host, ann, start=False, codes=[CODE])
    with contest.watch(ann) as own, contest.watch(bob, after=0, snapshots=True) as other:
        assert (own.welcome["standings"]["me"]["rank"], other.welcome["standings"]["me"]) == (1, None)
        contest.do(bob, "join")
        contest.do(host, "start")
        contest.guess_all(ann, 1, [row("ROYG"), CODE])
        for socket, reader in ((own, ann), (other, bob)):
            frame = frame_where(socket, lambda _, standings: standings["results"][0]["cracked"])
            assert without_time(frame["contest"]) == without_time(contest.see(reader))
            assert frame["standings"] == contest.see(reader, "/standings")
        assert json.dumps(CODE) not in json.dumps(other.frames)

        contest.do(host, "kick", player=bob.id)
        assert other.until("contest")["contest"]["you"] == "kicked"
        ann.request("PATCH", "/me", json={"name": "Anna"})
        frame_where(other, lambda _, standings: standings["results"][0]["player"]["name"] == "Anna")
        contest.end()
        assert frame_where(own, lambda shown, _: shown["reviewed"])["standings"]["me"]["skill"] >= 0
        following = Contest(host, follows=contest.code)
        assert own.until("contest")["contest"]["latest"] == following.code


def test_a_crowd_is_sent_as_its_first_fifty_at_most_once_a_second(live_player):
    host, players = live_player(), [live_player() for _ in range(52)]
    contest = Contest(host)
    with contest.watch(players[-1]) as socket:
        for player in players:
            contest.do(player, "join")
        standings = frame_where(socket, lambda _, standings: standings["me"])["standings"]
        contest.end()
        frame_where(socket, lambda shown, _: shown["status"] == "finished")
    assert (len(standings["results"]), standings["me"]["player"]["id"]) == (50, players[-1].id)
    assert [row["player"]["id"] for row in host.get(standings["next"])["results"]] == [
        p.id for p in players[50:]
    ]
    sent = [
        milliseconds(frame["contest"]["server_time"]) for frame in socket.frames if frame["type"] == "contest"
    ]
    assert min(later - earlier for earlier, later in pairwise(sent)) >= 995


def test_a_guess_that_changes_no_standing_is_sent_only_to_its_own_player(live_player):
    host, ann = live_player(), live_player()
    contest = Contest(host, ann, codes=[CODE])
    with contest.watch(host) as projector, contest.watch(ann) as own:
        contest.guess_all(ann, 1, [row("ROYG")])
        assert len(own.until("contest")["contest"]["boards"][0]["guesses"]) == 1
        ann.request("DELETE", "/me")
        assert projector.until("contest")["standings"]["results"] == []
        assert own.dismissal() == ("unauthenticated", 4401)


def test_an_unknown_contest_and_a_command_are_refused(live_player, server):
    host = live_player()
    with Socket(server.url, "/ws/v1/contests/BBBBBBBB") as socket:
        socket.send({"type": "hello", "token": host.token})
        assert socket.dismissal() == ("not_found", 4404)
    with Contest(host).watch(host) as socket:
        assert socket.command("guess")["code"] == "invalid_request"


@pytest.mark.slow
def test_sockets_are_bounded_and_the_webhook_hears_of_a_contest(new_server):
    with closing(Receiver()) as receiver, ExitStack() as sockets:
        server = new_server(
            MASTERMIND_RATE_LIMITS="on", MASTERMIND_LIMIT_SOCKETS=2, **receiver.settings
        ).start()
        http = sockets.enter_context(http_client(server.url))
        host, ann = Player(http), Player(http)
        contest = Contest(host, ann, codes=[CODE], seconds=604_800)
        for _ in range(2):
            sockets.enter_context(contest.watch(ann))
        surplus = sockets.enter_context(Socket(server.url, f"/ws/v1{contest.path}"))
        surplus.send({"type": "hello", "token": ann.token})
        assert surplus.dismissal() == ("rate_limited", 4429)

        contest.guess_all(ann, 1, [CODE])
        contest.end()
        wait_until(lambda: len(receiver.answered(204)) == 3)
    posts = [payload["data"] for payload in receiver.answered(204).values()]
    assert {
        (post["player"], *map(post["notification"].get, ("type", "contest", "room"))) for post in posts
    } == {
        (ann.id, "contest.started", contest.code, None),
        (host.id, "contest.played", contest.code, None),
        (ann.id, "contest.finished", contest.code, None),
    }
