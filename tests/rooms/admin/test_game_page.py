from dataclasses import replace

import pytest
from django.utils.html import escape

from core.code_guessing import Caller
from mastermind.outages import Outage
from mastermind.room import commands, events
from mastermind.room.draft import World
from mastermind.room.events import EVENT_FORMAT
from mastermind.room.state import STATE_FORMAT, KeptCode
from rooms.actions.rooms import apply_due, perform
from rooms.models import LoggedEvent, Room
from tests.rooms.admin.games import (
    DISPUTES,
    ROOMS,
    device_race,
    dispute_page,
    disputed_game,
    exchange,
    game_with_a_false_answer,
    room_page,
)
from tests.support.clients import started_game
from tests.support.games import play_out
from tests.support.rows import SALT, row
from tests.support.staff import MARKUP, Staff


def state_of(room):
    return Room.objects.get(id=room["id"]).load()


def test_a_false_answer_stands_beside_the_true_one(superuser, host, guest):
    page = superuser.read(room_page(game_with_a_false_answer(host, guest)))
    assert "Host wins: Guest lied." in page
    assert "1 [red, orange, blue, pink] [2 black, 0 white] 12 " in page
    assert "2 [red, orange, green, yellow] [1 black, 2 white] false [2 black, 2 white] true" in page
    assert "Code [red, orange, yellow, green]" in page
    assert "The revealed code matches its fingerprint." in page
    assert "The code was never revealed, so its fingerprint cannot be checked." in page


def test_an_impossible_answer_and_a_missed_reveal_are_marked(superuser, time, host, guest):
    room = device_race(host, guest)
    exchange(host, guest, room, 1, "ROBP", 3, 1)
    assert "Guest owes the reveal of board 1 by 25 Dec 2026, 10:01 UTC." in superuser.read(room_page(room))
    time.advance(60)
    apply_due(room["code"])
    page = superuser.read(room_page(room))
    assert "[3 black, 1 white] no code fits 0 " in page
    assert "Guest did not reveal the code of board 1 in time." in page


@pytest.mark.parametrize(
    ("locked", "revealed", "finding"),
    [
        ("ROYG", "GYOR", "The revealed code does not match its fingerprint."),
        ("RRYG", "RRYG", "The revealed code matches its fingerprint. ✗ Distinct rules forbid this code."),
    ],
)
def test_an_unsound_reveal_is_explained(superuser, host, guest, locked, revealed, finding):
    room = device_race(host, guest, guests_code=locked)
    room = guest.do(room, "reveal", board=1, pegs=row(revealed), salt=SALT)
    page = superuser.read(room_page(room))
    assert finding in page
    assert f"As locked {room['boards'][0]['fingerprint']}" in page


@pytest.mark.parametrize(
    ("guests_ms", "guests_lag", "row_shown", "explanation"),
    [
        (
            5200,
            400,
            "Guest 5.200 s - 0.400 s 4.800 s",
            "Guest is lower by a margin of 0.150 s. "
            "The credit decided it: on raw time Host was faster by 0.200 s.",
        ),
        (
            5000,
            80,
            "Guest 5.000 s - 0.080 s 4.920 s",
            "Guest is lower by a margin of 0.030 s. The credit decided it: the raw times are equal.",
        ),
        (
            6000,
            400,
            "Host 5.000 s - 0.050 s 4.950 s",
            "Host is lower by a margin of 0.650 s. They were faster on raw time too, by 1.000 s",
        ),
        (5100, 150, "Guest 5.100 s - 0.150 s 4.950 s", "The clocks are equal to the millisecond"),
    ],
)
def test_a_tie_break_is_explained(
    superuser, time, host, guest, guests_ms, guests_lag, row_shown, explanation
):
    room = started_game(host, guest)
    for board, (player, took, lag) in enumerate([(host, 5000, 50), (guest, guests_ms, guests_lag)], start=1):
        guess = commands.MakeGuess(board=board, number=1, pegs=state_of(room).kept_code(board).pegs)
        perform(room["code"], Caller(player.id), guess, world=World(time.now + took, None, (lag,)))
    page = superuser.read(room_page(room)).replace("\N{MINUS SIGN}", "-")
    assert row_shown in page
    assert explanation in page


def test_the_events_tell_the_story_in_time(superuser, time, host, guest, new_player):
    room = host.post("/rooms")
    new_player("Visitor").do(room, "join")
    host.do(room, "kick")
    time.advance(1.25)
    host.request("PATCH", f"/rooms/{room['code']}", json={"mode": "match"})
    host.do(room, "bot", level="easy")
    host.do(room, "start")
    outage = Outage(time.now, time.now + 9000)
    perform(room["code"], Caller(host.id), commands.Resign(), world=World(outage.end, None, (), (outage,)))
    host.do(room, "rematch")

    story = superuser.read(room_page(room)).partition("What happened")[2]
    for line in (
        "3 10:00:00.000 Host: Host. Guest: Visitor.",
        "5 10:00:01.250 +1.250 s The host changes the game to a 1-round match",
        "Host: Host. Guest: Easy bot.",
        "The server was away for 9.000 s.",
        "Host resigned.",
        "Easy bot wins: Host resigned.",
        "Host offers a rematch.",
    ):
        assert line in story
        story = story.partition(line)[2]


def test_an_emptied_lobby_has_a_page(superuser, host):
    room = host.do(host.post("/rooms"), "leave")
    assert "No verdict. Host Nobody Guest Nobody" in superuser.read(room_page(room))
    assert superuser.listed(ROOMS) == [room["code"]]


def test_namesakes_are_told_apart_and_earlier_games_counted(superuser, new_player):
    host, guest = new_player("Otter"), new_player("Otter")
    disputed_game(host, guest)
    page = superuser.read(room_page(disputed_game(host, guest)))
    assert "Otter (host) wins: Otter (guest) resigned." in page
    assert "1 other game, 1 disputed" in page


def test_a_record_that_breaks_the_rules_is_flagged(superuser, host, guest):
    room = game_with_a_false_answer(host, guest)
    assert "The server's record agrees with the rules" in superuser.read(room_page(room))
    logged = next(each for each in LoggedEvent.objects.all() if isinstance(each.load(), events.GuessAnswered))
    logged.body = EVENT_FORMAT.dump(replace(logged.load(), clock_ms=-1))
    logged.save()
    assert f"does not agree with the rules. Event {logged.seq} (guess.answered)" in superuser.read(
        room_page(room)
    )


@pytest.mark.parametrize("kind", ["server race", "server match", "early reveal"])
def test_a_live_game_looks_the_same_whatever_its_codes(superuser, host, guest, kind):
    if kind == "server race":
        room = started_game(host, guest)
    elif kind == "server match":
        room = host.do(started_game(host, guest, mode="match"), "lock", board=1, pegs=row("ROYG"))
    else:
        room = guest.do(device_race(host, guest), "reveal", board=1, pegs=row("ROYG"), salt=SALT)
    state = state_of(room)
    before = superuser.html(room_page(room)).partition("<main")[2]
    assert state.kept
    assert "The code stays hidden" in before

    others = tuple(KeptCode(code.board, row("PPPP"), "f" * 64) for code in state.kept)
    Room.objects.update(state=STATE_FORMAT.dump(replace(state, kept=others)))
    assert superuser.html(room_page(room)).partition("<main")[2] == before


def test_names_and_complaints_stay_text_until_a_name_is_deleted(superuser, new_player):
    host, guest = new_player(MARKUP), new_player(f"{MARKUP}2")
    room = game_with_a_false_answer(host, guest)
    host.do(room, "dispute", reason="<script>alert(1)</script>")
    paths = ROOMS, DISPUTES, room_page(room), dispute_page(room)
    for path in paths:
        html = superuser.html(path)
        assert escape(MARKUP) in html
        assert "<b>" not in html
        assert "<script>alert" not in html
    assert "<script>alert(1)</script>" in superuser.read(dispute_page(room))

    for player in (host, guest):
        player.request("DELETE", "/me")
    for path in paths:
        page = superuser.read(path)
        assert MARKUP not in page
        assert "Deleted player" in page


def test_a_complaint_needs_the_permission_to_view_disputes(host, guest):
    room = disputed_game(host, guest, "Between us.")
    assert "Between us." not in Staff("view_room").html(room_page(room))
    assert "Between us." in Staff("view_room", "view_dispute").html(room_page(room))


@pytest.mark.parametrize(
    ("rules", "shown"),
    [("kids", "pink, blue, green"), ("bulls", "5, 4, 3, 1"), ("super", "pink, blue, green, orange, brown")],
)
def test_a_game_is_drawn_on_its_own_board(superuser, host, guest, rules, shown):
    room = play_out(started_game(host, guest, mode="match", keeper="device", rules=rules), host, guest)
    page = superuser.read(room_page(room))
    assert f"Code [{shown}]" in page
    assert f"[{shown}] is revealed as the code of board 1." in page
    assert f"[{shown}] [{shown.count(',') + 1} black, 0 white] 1 " in page
