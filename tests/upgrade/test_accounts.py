"""Devices, keys, notifications, blocks and reports that release 830bed9 stored."""

from contextlib import closing
from copy import copy

import pytest

from tests.players.receiver import Receiver
from tests.support.clients import Player, ok, refusal
from tests.support.services import wait_until
from tests.upgrade.upgraded import cut_to, upgrade

pytestmark = pytest.mark.slow


def on_device(upgraded, name):
    traveller = copy(upgraded.players["traveller"])
    traveller.token = upgraded.story["tokens"][name]
    return traveller


@pytest.mark.parametrize("name", ["phone", "tablet"])
def test_a_linked_device_is_still_the_players(upgraded, name):
    device = on_device(upgraded, name)
    assert device.get("/me")["id"] == device.id
    assert [each["name"] for each in device.get("/me/devices")["results"] if each["current"]] == [name]


def test_a_removed_device_stays_out(upgraded):
    assert refusal(on_device(upgraded, "stolen").request("GET", "/me")) == (401, "unauthenticated")


def test_a_recovery_key_works_until_it_is_replaced(upgraded):
    traveller, key = upgraded.players["traveller"], upgraded.story["recovery_key"]
    laptop = traveller.another_device(recovery_key=key)
    assert laptop.get("/me")["id"] == traveller.id
    laptop.post("/me/recovery-key")
    again = upgraded.http.post("/api/v1/devices", json={"recovery_key": key})
    assert refusal(again) == (401, "unauthenticated")


def test_each_push_token_reaches_only_the_device_that_had_it_last(tmp_path, new_storage):
    def pushed_to(player):
        Player(upgraded.http).do(lobby := player.post("/rooms"), "join")

        def posts():
            sent = (payload["data"] for payload in receiver.answered(204).values())
            return [data["push_tokens"] for data in sent if data["notification"]["room"] == lobby["code"]]

        return wait_until(posts)[0]

    with (
        closing(Receiver()) as receiver,
        upgrade(tmp_path, "830bed9", **new_storage(), **receiver.settings) as upgraded,
    ):
        traveller, heir = upgraded.players["traveller"], upgraded.players["heir"]
        before = upgraded.once_said("traveller", "/me/devices")["results"]
        assert [each["name"] for each in before if each["has_push_token"]] == ["tablet", "phone"]
        assert (pushed_to(traveller), pushed_to(heir)) == (["apns:tablet"], ["apns:phone"])

        phone = heir.get("/me/devices")["results"][0]
        ok(heir.request("PATCH", f"/me/devices/{phone['id']}", json={"push_token": "apns:tablet"}))
        assert (pushed_to(traveller), pushed_to(heir)) == ([], ["apns:tablet"])


def test_notifications_go_on_from_their_seq(fresh):
    bo, saved = fresh.bo, fresh.before["bo", "/me/notifications?after=0"]
    missed = saved["notifications"][-3:]
    with bo.listen(after=saved["seq"] - len(missed)) as socket:
        assert socket.seq == saved["seq"]
        Player(fresh.http).do(lobby := bo.post("/rooms"), "join")
        *old, new = (socket.until("notification")["notification"] for _ in range(len(missed) + 1))
    assert cut_to(old, missed) == missed
    assert (new["seq"], new["type"], new["room"]) == (saved["seq"] + 1, "guest.joined", lobby["code"])


def test_a_block_holds_until_it_is_lifted(upgraded):
    traveller, pest = upgraded.players["traveller"], upgraded.players["pest"]
    lobby = traveller.post("/rooms")
    assert refusal(pest.attempt(lobby, "join")) == (403, "blocked")
    traveller.request("DELETE", f"/me/blocks/{pest.id}").raise_for_status()
    assert pest.do(lobby, "join")["you"] == "guest"


def test_open_reports_reach_staff_and_are_not_doubled(upgraded):
    pest = upgraded.players["pest"]
    upgraded.ada.request("POST", f"/players/{pest.id}/report", json={"reason": "Again."}).raise_for_status()
    with upgraded.staff("owner") as owner:
        page = owner.read(f"/admin/players/player/{pest.id}/change/")
    assert (page.count(upgraded.story["reason"]), page.count("Again.")) == (2, 0)
