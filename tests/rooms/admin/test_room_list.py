from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from mastermind.instants import to_datetime
from players.models import Player
from tests.rooms.admin.games import (
    DISPUTES,
    ROOMS,
    dispute_page,
    disputed_game,
    game_with_a_false_answer,
    room_page,
)
from tests.support.clients import started_game


@pytest.fixture
def codes(host, guest, new_player):
    rooms = {
        "resigned": disputed_game(host, guest),
        "cheated": game_with_a_false_answer(guest, new_player("Sly Fox")),
        "match": started_game(host, new_player("Owl"), mode="match"),
        "lobby": new_player("Loner").post("/rooms"),
    }
    return {name: room["code"] for name, room in rooms.items()}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "lobby match cheated resigned"),
        ({"q": "fox"}, "cheated"),
        ({"q": "GUEST"}, "cheated resigned"),
        ({"q": "BCDFGH"}, ""),
        ({"status__exact": "playing"}, "match"),
        ({"mode__exact": "race"}, "lobby cheated resigned"),
        ({"keeper__exact": "device"}, "cheated"),
        ({"verdict__reason__exact": "resigned"}, "resigned"),
        ({"q": "host", "status__exact": "finished"}, "resigned"),
    ],
)
def test_searches_and_filters(superuser, codes, query, expected):
    assert superuser.listed(ROOMS, **query) == [codes[name] for name in expected.split()]


def test_a_room_is_found_by_its_code_as_people_type_it_and_by_ids(superuser, codes, new_player):
    player = new_player("Bcd fgh")  # A name that could be a code.
    room = player.post("/rooms")
    code = room["code"]
    for term in (code, f" {code[:3]}-{code[3:]} ".lower(), room["id"], player.id, player.name):
        assert superuser.listed(ROOMS, q=term) == [code]


def test_a_room_is_found_by_whatever_staff_can_paste(superuser, codes, new_player):
    player = new_player("Pasted")
    room = player.post("/rooms")
    code, link = room["code"], f"https://play.example.com/join/{room['code']}"
    links = (link, f"{link.lower()}/?from=chat#top", f"Play me! {link}.", f"http://host{room_page(room)}")
    for term in (*links, f"Room {code}", f"Dispute over {code}", f"Player {player.id[-8:]}"):
        assert superuser.listed(ROOMS, q=term) == [code], term
    assert superuser.listed(DISPUTES, q=f"/join/{codes['resigned']}") == [codes["resigned"]]
    assert superuser.listed(ROOMS, q="https://play.example.com/join/") == []


def test_a_room_is_found_by_the_name_of_a_bot_or_a_deleted_player(superuser, codes, host, guest):
    easy, perfect = (
        host.do(host.post("/rooms"), "bot", level=level)["code"] for level in ("easy", "perfect")
    )
    assert superuser.listed(ROOMS, q="Easy bot") == [easy]
    assert superuser.listed(ROOMS, q="BOT") == [perfect, easy]
    guest.request("DELETE", "/me")
    assert superuser.listed(ROOMS, q="Deleted player") == [codes["cheated"], codes["resigned"]]


def test_the_void_filter_takes_games_that_staff_voided(superuser, host, guest):
    voided, awarded = disputed_game(host, guest), disputed_game(host, guest)
    for room, outcome in ((voided, "void"), (awarded, "guest")):
        superuser.submit(dispute_page(room), "rule", status="upheld", outcome=outcome, note="So.")
    assert superuser.listed(ROOMS, verdict__reason__exact="void") == [voided["code"]]
    assert superuser.listed(ROOMS, verdict__reason__exact="ruling") == [awarded["code"], voided["code"]]


def test_a_name_that_hundreds_share_misses_no_room(superuser, new_player):
    first = new_player("Otter").post("/rooms")
    Player.objects.bulk_create(Player(name="Otter") for _ in range(900))
    last = new_player("Otter").post("/rooms")
    assert superuser.listed(ROOMS, q="otter") == [last["code"], first["code"]]


def test_the_date_filter_takes_whole_days(superuser, host, time, monkeypatch):
    def room_at(*moment):
        time.advance((datetime(2026, 12, *moment, tzinfo=UTC) - to_datetime(time.now)).total_seconds())
        return host.post("/rooms")["code"]

    old, week, yesterday, today = room_at(18, 23, 59), room_at(19), room_at(24, 23, 59, 59), room_at(25)
    monkeypatch.setattr("rooms.admin.filters.timezone", SimpleNamespace(now=lambda: to_datetime(time.now)))
    assert superuser.listed(ROOMS, date="today") == [today]
    assert superuser.listed(ROOMS, date="yesterday") == [yesterday]
    assert superuser.listed(ROOMS, date="week") == [today, yesterday, week]
    assert superuser.listed(ROOMS, date="month") == [today, yesterday, week, old]
    assert superuser.listed(ROOMS, date="2026-12-18") == [old]
    assert superuser.listed(ROOMS, date="9999-12-31") == []
    assert superuser.get(ROOMS, {"date": "soon"}).url == f"{ROOMS}?e=1"
