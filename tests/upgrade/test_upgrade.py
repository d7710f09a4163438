"""Today's server starts on what each release stored, and play goes on. `story/` tells what that is.

The tests share the server. None of them depends on what another changes.
"""

import json

import pytest

from mastermind.room.state import LATEST_EDITION
from tests.support.clients import Player, ok, refusal
from tests.support.games import CODE
from tests.support.replay import game_part, replay
from tests.support.server import mastermind
from tests.support.table import discrepancy
from tests.upgrade.deployment import SAMPLES
from tests.upgrade.upgraded import NO_OFFER, cut_to, upgrade

QUICK = ("830bed9", "minutes")
RENAMED_PERMISSIONS = {"dismiss_solverflag": "dismiss_flag"}
UNDER_WAY = [
    "live reveal",
    "live device race",
    "live device match",
    "live server race",
    "live server match",
    "live bot race",
]


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(
            (release.name, outage), marks=() if (release.name, outage) == QUICK else pytest.mark.slow
        )
        for release in sorted(SAMPLES.glob("*/"))
        for outage in ("minutes", "years")
    ],
    ids="-".join,
)
def upgraded(request, tmp_path_factory, new_storage):
    with upgrade(tmp_path_factory.mktemp("upgrade"), *request.param, **new_storage()) as server:
        yield server


def lasting_part(path, reply, is_same_day):
    """A reply of the release, less what the passing of time changes."""
    passing = {"server_time"}
    if "boards" in reply and reply["owed"]:
        owed = [{key: step[key] for key in ("seat", "board", "step", "number")} for step in reply["owed"]]
        reply = reply | {"owed": owed}
        passing |= {"seq"}
    if not is_same_day:
        if path.endswith(("period=day", "period=week")):
            return {"results": [], "me": None}
        passing |= {"status", "seq"} if reply.get("status") == "lobby" else {"active_rooms"}
    return {key: value for key, value in reply.items() if key not in passing}


# First, since the reveal has only a minute.
@pytest.mark.parametrize("name", UNDER_WAY)
def test_a_game_under_way_is_played_to_its_end(upgraded, name):
    room = upgraded.play_out(upgraded.rooms[name])
    transcript = upgraded.ada.transcript(room)
    assert (room["status"], room["verdict"]["faults"]) == ("finished", [])
    assert transcript["events"][upgraded.saved_transcript(name)["seq"]]["type"] == "play.resumed"
    assert game_part(replay(transcript["events"])) == game_part(room)
    assert discrepancy(transcript) is None
    if name == "live device race":
        later = transcript["events"][upgraded.saved_transcript(name)["seq"] :]
        assert room["boards"][0]["secret"] == list(CODE)
        # The code that was handed over early is still the server's to answer with.
        assert not [
            owed
            for event in later
            for owed in event["owed"]
            if owed["board"] == 1 and owed["seat"] == "guest"
        ]


def test_everything_reads_back_whole(upgraded):
    ended = {f"/rooms/{room['code']}" for room in upgraded.ended_offers}
    for (role, path), before in upgraded.before.items():
        after = upgraded.after[role, path]
        if "events" in before:
            after = {"events": after["events"][: before["seq"]]}
            before = {"events": before["events"]}
        elif path in ended:
            before = before | {"seq": before["seq"] + 1, "rematch": NO_OFFER}
        elif before.get("status") == "lobby" and "edition" in before:
            before = before | {"edition": LATEST_EDITION}  # A game takes its edition as it starts.
        expected = lasting_part(path, before, upgraded.is_same_day)
        assert cut_to(after, expected) == expected, path


def test_each_players_rooms_are_listed(upgraded):
    listed = [room["code"] for room in upgraded.ada.get("/rooms?limit=100")["results"]]
    assert {room["code"] for name, room in upgraded.rooms.items() if name != "lobby"} <= set(listed)


def test_a_ban_and_a_deletion_still_hold(upgraded):
    assert refusal(upgraded.players["deleted"].request("GET", "/me")) == (401, "unauthenticated")
    assert refusal(upgraded.players["banned"].request("POST", "/runs")) == (403, "banned")


def test_transcripts_verify_as_saved_and_as_sent_today(upgraded):
    for name, room in upgraded.rooms.items():
        assert discrepancy(upgraded.saved_transcript(name)) is None, name
        assert discrepancy(upgraded.ada.transcript(room)) is None, name
    done = mastermind("verify", "-", stdin=json.dumps(upgraded.saved_transcript("device match")))
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_socket_resumes_from_an_old_seq(upgraded):
    saved = upgraded.saved_transcript("device match")["events"]
    with upgraded.bo.open_socket(upgraded.rooms["device match"], after=3) as socket:
        socket.until("game.finished")
    assert cut_to(socket.events, saved[3:]) == saved[3:]


def test_a_lobby_lives_out_its_day(upgraded):
    lobby = upgraded.rooms["lobby"]
    again = upgraded.ada.request("POST", "/rooms", upgraded.story["retry_key"], json={"countdown_seconds": 0})
    assert ok(again)["id"] == lobby["id"]
    if upgraded.is_same_day:
        upgraded.bo.do(lobby, "join")
        assert upgraded.play_out(upgraded.ada.do(lobby, "start"))["verdict"]["faults"] == []
        assert upgraded.ada.see(lobby)["edition"] == LATEST_EDITION
    else:
        assert refusal(upgraded.bo.attempt(lobby, "join")) == (409, "wrong_status")
        assert upgraded.ada.see(lobby)["status"] == "closed"


def test_an_offer_with_short_turns_has_lapsed_and_can_be_made_again(upgraded):
    room, saved = upgraded.rooms["server race"], upgraded.saved_transcript("server race")
    assert saved["events"][-1]["rematch"] == {"offered": ["host"], "code": None}
    (lapse,) = upgraded.bo.transcript(room)["events"][saved["seq"] :]
    assert (lapse["type"], lapse["rematch"]) == ("rematch.changed", NO_OFFER)

    assert upgraded.bo.do(room, "rematch")["rematch"] == {"offered": ["guest"], "code": None}
    seats = upgraded.bo.see(upgraded.ada.do(room, "rematch")["rematch"])["players"]
    assert (seats["host"]["id"], seats["guest"]["id"]) == (upgraded.ada.id, upgraded.bo.id)


def test_a_run_goes_on_with_its_code_and_its_hint(upgraded):
    ada, story = upgraded.ada, upgraded.story
    run = ok(ada.request("POST", "/runs", story["retry_key"]))
    assert run["id"] == story["runs"]["live"]
    after = ada.post(f"/runs/{run['id']}/guess", stage=2, number=2, pegs=story["secrets"]["live"])["run"]
    # Nine guesses unused, less the hint.
    assert (after["stage"], after["total"]) == (3, run["total"] + 9000 - 2000)
    assert ada.get(f"/leaderboards/{run['rules']}")["me"]["score"] == after["total"]

    while after["status"] == "playing":
        stage = after["stages"][-1]
        place = {"stage": stage["stage"], "number": len(stage["guesses"]) + 1}
        after = ada.post(f"/runs/{run['id']}/guess", pegs=CODE, **place)["run"]
    assert (after["status"], ada.get("/me")["active_run"]) == ("lost", None)


def test_old_and_new_players_meet_and_an_old_one_leaves(upgraded):
    veteran, newcomer = upgraded.players["bystander"], Player(upgraded.http)
    room = newcomer.do(veteran.post("/rooms"), "join")
    veteran.do(room, "start")
    assert veteran.request("DELETE", "/me").status_code == 204
    assert refusal(veteran.request("GET", "/me")) == (401, "unauthenticated")
    assert newcomer.see(room)["players"]["host"]["name"] == "Deleted player"


def test_staff_keep_exactly_their_permissions(upgraded):
    held = upgraded.deployment.rows("""
        SELECT username, 'own', codename FROM auth_user person
            JOIN auth_user_user_permissions given ON given.user_id = person.id
            JOIN auth_permission permission ON permission.id = given.permission_id
        UNION ALL SELECT username, 'group', codename FROM auth_user person
            JOIN auth_user_groups membership ON membership.user_id = person.id
            JOIN auth_group_permissions given ON given.group_id = membership.group_id
            JOIN auth_permission permission ON permission.id = given.permission_id
    """)
    assert sorted(held) == sorted(
        (name, how, RENAMED_PERMISSIONS.get(codename, codename))
        for name, grants in upgraded.story["staff"].items()
        for how, codenames in zip(("own", "group"), grants, strict=True)
        for codename in codenames
    )


@pytest.mark.parametrize(
    ("name", "lists", "may_ban"),
    [
        ("moderator", {"players/player", "games/run", "rooms/room", "rooms/dispute"}, True),
        ("deputy", {"players/player", "rooms/dispute"}, True),
        ("onlooker", {"players/player", "games/run"}, False),
    ],
)
def test_staff_can_go_where_they_could_before(upgraded, name, lists, may_ban):
    lie = upgraded.rooms["lie"]
    pages = {
        "players/player": (upgraded.ada.id, "Ada"),
        "games/run": (upgraded.story["runs"]["won"], "Ada"),
        "rooms/room": (lie["id"], lie["code"]),
        "rooms/dispute": (lie["id"], lie["code"]),
        "auth/user": (1, "owner"),
    }
    with upgraded.staff(name) as staff:
        for place, (key, words) in pages.items():
            for path in (f"/admin/{place}/?q={words}", f"/admin/{place}/{key}/change/"):
                page = staff.get(path)
                assert page.status_code == (200 if place in lists else 403), path
                assert (str(key) in page.text and words in page.text) == (place in lists), path
        assert upgraded.bo.id not in staff.page("/admin/players/player/?q=Ada")
        actions = staff.actions(f"/admin/players/player/{upgraded.ada.id}/change/")
        assert any("/ban/" in action for action in actions) == may_ban
        if "rooms/dispute" in lists:
            actions = staff.actions(f"/admin/rooms/dispute/{lie['id']}/change/")
            assert any("/rule/" in action for action in actions) == (name == "moderator")


def test_the_moderators_record_is_kept_and_goes_on(upgraded):
    banned, story, rooms = upgraded.players["banned"], upgraded.story, upgraded.rooms
    player_page = f"/admin/players/player/{banned.id}/change/"
    with upgraded.staff("deputy") as deputy:
        ruled = deputy.read(f"/admin/rooms/dispute/{rooms['ruled']['id']}/change/")
        assert [
            words for words in (story["complaint"], story["note"], "moderator") if words not in ruled
        ] == []
        assert "moderator" in deputy.read(player_page)
        assert "moderator" not in deputy.read(f"/admin/players/player/{upgraded.bo.id}/change/")

        deputy.submit(player_page, "/unban/")
        assert banned.get("/leaderboards/classic")["me"]["rank"] == 2
        deputy.submit(player_page, "/ban/")
        assert refusal(banned.request("POST", "/runs")) == (403, "banned")
        assert "moderator" in deputy.read(player_page)

    with upgraded.staff("moderator") as moderator:
        page = f"/admin/rooms/dispute/{rooms['disputed']['id']}/change/"
        assert story["complaint"] in moderator.read(page)
        moderator.submit(page, "/rule/", status="upheld", outcome="host", note="Looked into.")
    room = upgraded.bo.see(rooms["disputed"])
    assert (room["dispute"]["status"], room["verdict"]["winner"]) == ("upheld", "host")
