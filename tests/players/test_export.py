import json

from django.contrib.auth.models import User

from core.code_guessing import Caller
from games.solo.models import Run
from mastermind.room.commands import Ruling
from players.actions.players import ban
from players.models import Device, LinkCode, RecoveryKey
from rooms.actions.rooms import perform
from tests.support.clients import started_game
from tests.support.games import CODE


def test_a_new_player_has_little_to_export(host):
    export = host.get("/me/export")
    assert (export["id"], export["name"], export["devices"]) == (
        host.id,
        "Host",
        host.get("/me/devices")["results"],
    )
    assert export["runs"] == export["rooms"] == export["notifications"] == []


def test_a_banned_player_gets_all_that_is_theirs_and_nothing_that_is_secret(host, guest):
    run = host.post("/runs")
    host.post(f"/runs/{run['id']}/guess", stage=1, number=1, pegs=Run.objects.get().load().current.secret)
    disputed = host.do(started_game(host, guest), "resign")
    for player, other, words in ((host, guest, "My own words."), (guest, host, "Their words.")):
        player.do(disputed, "dispute", reason=words)
        player.request("POST", f"/players/{other.id}/report", json={"reason": words})
    staff = User.objects.create(username="staff")
    perform(disputed["code"], Caller(), Ruling("rejected", "unchanged", "A staff note.", staff.id))
    live = host.do(started_game(host, guest, mode="match"), "lock", board=1, pegs=CODE)
    host.request("POST", "/me/blocks", json={"player": guest.id})
    host.request("PATCH", f"/me/devices/{host.id}", json={"push_token": "apns:1"})
    secrets = [
        host.token,
        host.post("/me/recovery-key")["key"],
        host.post("/me/link-codes")["code"],
        "apns:1",
    ]
    secrets += [LinkCode.objects.get().code_hash, RecoveryKey.objects.get().key_hash]
    secrets += [*Device.objects.values_list("token_hash", flat=True), "A staff note.", "Their words."]
    expected = {"runs": host.get("/runs")["results"], "bests": host.get("/me")["bests"]}
    expected["notifications"] = host.get("/me/notifications")["notifications"]
    ban(host.id)

    export = host.get("/me/export")
    assert [secret for secret in secrets if secret in json.dumps(export)] == []
    assert {name: export[name] for name in expected} == expected
    assert None not in (export["banned_at"], export["recovery_key_made_at"])
    assert [(room["code"], room["you"]) for room in export["rooms"]] == [
        (disputed["code"], "host"),
        (live["code"], "host"),
    ]
    assert export["rooms"][1]["invite_url"] == live["invite_url"]
    assert live["boards"][0]["secret"] == list(CODE)
    assert export["rooms"][1]["boards"][0]["secret"] is export["runs"][0]["stages"][1]["secret"] is None
    assert [each["reason"] for each in export["complaints"] + export["reports"]] == ["My own words."] * 2
    assert ([block["id"] for block in export["blocks"]], len(export["standings"])) == ([guest.id], 3)
