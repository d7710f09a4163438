"""A history that is too long for one reply's memory, or for one transaction."""

import http.client
import json
import sqlite3
from contextlib import closing
from uuid import UUID

import psycopg
import pytest
from django.contrib.auth.models import User
from django.db import OperationalError

from players import hooks
from players.actions import deletion
from players.actions.moderation_by_staff import Decision, erase
from players.actions.players import ban
from players.models import Erasure
from rooms.models import RematchOffer
from rooms.queries import rooms_of
from tests.cluster.pressure import narrow_link, request_bytes
from tests.support.career import give_career, play_originals, rows_left
from tests.support.career_rows import copy_originals, rows_of
from tests.support.clients import Player, http_client, refusal, started_game
from tests.support.services import wait_until

pytestmark = pytest.mark.slow
GAMES, LOBBIES = 1100, 90


@pytest.fixture
def veteran(time, host, guest):
    play_originals(host, guest)
    copy_originals(host.id, GAMES, LOBBIES)
    return host


def finish_erasures():
    batches = 0
    while deletion.erase_next():
        batches += 1
        assert batches < 100
    return batches


def test_an_export_has_every_row_once_and_in_order(veteran):
    counts = rows_of(veteran.id)
    veteran.http.event_hooks = {}  # Checking so many rooms against the schema would take long.
    reply = veteran.request("GET", "/me/export")
    assert "Content-Length" not in reply.headers
    export = reply.json()
    rooms = list(rooms_of(veteran.id).order_by("id").values_list("code", "host"))
    assert [(room["code"], room["you"]) for room in export["rooms"]] == [
        (code, "host" if str(host) == veteran.id else "guest") for code, host in rooms
    ]
    rated = [code for code, _ in rooms[3 : 3 + GAMES]]
    assert [board["room"] for board in export["rated_boards"]] == rated
    assert {rules: [entry["room"] for entry in each] for rules, each in export["rating_history"].items()} == {
        "distinct": rated[::2],
        "classic": rated[1::2],
    }
    assert [each["seq"] for each in export["notifications"]] == list(range(1, counts["Notification"] + 1))
    assert len({run["id"] for run in export["runs"]}) == len(export["runs"]) == counts["Run"]


def test_a_deletion_resigns_at_once_and_erases_the_rest_in_batches(time, new_player, host, guest, request):
    live = started_game(rival := new_player(), host)  # A veteran has too many lobbies to join another.
    veteran, others = request.getfixturevalue("veteran"), rows_of(guest.id)
    assert veteran.request("DELETE", "/me").status_code == 204
    assert refusal(veteran.request("GET", "/me")) == (401, "unauthenticated")
    assert refusal(guest.request("GET", f"/players/{veteran.id}/ratings/classic")) == (404, "not_found")
    assert rival.see(live)["verdict"]["winner"] == "host"
    assert all(rows_of(veteran.id).values())

    assert finish_erasures() > 1
    assert not any(rows_of(veteran.id).values())
    assert rows_of(guest.id) == others
    assert rooms_of(guest.id).count() == 2 + GAMES


@pytest.mark.parametrize("by_staff", [False, True])
def test_an_erasure_that_stops_halfway_is_taken_up_again(veteran, time, monkeypatch, by_staff):
    def fail(_):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(hooks.erase_batch, "run", fail)
        if by_staff:
            erase(UUID(veteran.id), Decision(User.objects.create(username="staff").id))
        else:
            assert veteran.request("DELETE", "/me").status_code == 204
    assert finish_erasures() == 0  # For all that this process knows, another is at work on it.
    time.advance(deletion.LEASE / 1000)
    finish_erasures()
    assert not any(rows_of(veteran.id).values())


def test_games_that_outlast_a_resignation_do_not_hold_an_erasure_up(time, host, guest):
    games = [started_game(host, guest, mode="match", keeper="device") for _ in range(45)]
    for game in games:
        host.do(game, "lock", board=1, fingerprint="0" * 64)
        guest.do(game, "guess", board=1, number=1, pegs=["red", "orange", "yellow", "green"])
        host.do(game, "answer", board=1, number=1, black=0, white=2)
    guest.request("DELETE", "/me")
    finish_erasures()
    assert not Erasure.objects.exists()
    assert {host.see(game)["status"] for game in games} == {"revealing"}


def test_every_offer_of_a_rematch_ends_with_a_deletion(time, host, guest):
    for number in range(45):
        (host, guest)[number % 2].do(host.do(started_game(host, guest), "resign"), "rematch")
    host.request("DELETE", "/me")
    assert finish_erasures() == 1
    assert not RematchOffer.objects.exists()


def test_a_ban_closes_most_lobbies_after_its_own_transaction(veteran, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        ban(UUID(veteran.id))
        assert 0 < rows_of(veteran.id)["Room"] < LOBBIES
    assert rows_of(veteran.id)["Room"] == 0


@pytest.fixture
def served(new_server):
    """A real server with one thread for pages, and a player whose export no buffer can hold."""
    server = new_server(MASTERMIND_THREADS=1).start()
    with http_client(server.url) as client:
        player = Player(client)
        give_career(server, player, Player(client), 4000, 200)
        yield server, player
    assert "Traceback" not in server.log, server.log[-5000:]


def begin_export(server, player):
    with narrow_link(server) as wire:
        wire.sendall(request_bytes(player.token, "GET", "/me/export"))
        (reply := http.client.HTTPResponse(wire)).begin()  # It keeps the connection open.
    assert reply.status == 200
    return closing(reply)


def has_open_transaction(server):
    if url := server.settings.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            old = "datname = current_database() AND xact_start < now() - interval '1 second'"
            return bool(connection.execute(f"SELECT 1 FROM pg_stat_activity WHERE {old}").fetchone())
    with closing(
        sqlite3.connect(server.settings["MASTERMIND_DATA_DIR"] / "mastermind.sqlite3")
    ) as connection:
        return bool(connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])


def test_unread_exports_hold_nothing_up_and_one_that_fails_is_cut_off(served):
    server, player = served
    with begin_export(server, player) as first, begin_export(server, player) as second:
        assert player.http.get("/").status_code == 200
        assert Player(player.http).get("/me/export")["rooms"] == []
        assert player.request("HEAD", "/me/export").status_code == 200
        assert len(json.load(first)["rooms"]) == 4203
        assert not has_open_transaction(server)
        assert player.request("DELETE", "/me").status_code == 204
        with pytest.raises((http.client.IncompleteRead, ConnectionError)):
            second.read()
    assert "A long reply was cut off" in server.log


def test_an_erasure_outlives_its_process(served):
    server, player = served
    assert player.request("DELETE", "/me").status_code == 204
    server.kill()
    assert rows_left(server, player)
    server.start()
    wait_until(lambda: not rows_left(server, player), 120, 2)
