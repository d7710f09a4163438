import pytest
from django.contrib.admin.models import LogEntry
from django.core import serializers
from django.utils.html import escape

from core.digests import token_hash
from games.solo.models import Run
from players.models import Device, Player
from tests.support.clients import refusal
from tests.support.staff import MARKUP, Staff, page_of

PLAYERS = "/admin/players/player/"


def score_on_the_leaderboard(player):
    run = player.post("/runs")
    secret = Run.objects.get(id=run["id"]).load().current.secret
    player.post(f"/runs/{run['id']}/guess", stage=1, number=1, pegs=secret)


def ranked(viewer):
    return [row["player"]["name"] for row in viewer.get("/leaderboards/distinct")["results"]]


def test_a_ban_and_its_end_take_effect_and_say_who_did_them(host, guest):
    score_on_the_leaderboard(host)
    staff = Staff("ban_player")
    assert "distinct 2 11,000 1" in staff.read(page_of(host))

    staff.post(f"{PLAYERS}{host.id}/ban/")
    assert refusal(host.request("GET", "/me")) == (403, "banned")
    assert ranked(guest) == []
    page = staff.read(page_of(host))
    assert f"Banned. By {staff.user.username}" in page
    assert "distinct 2 11,000 not listed" in page

    staff.post(f"{PLAYERS}{host.id}/unban/")
    assert ranked(host) == ["Host"]
    history = staff.read(f"{PLAYERS}{host.id}/history/")
    assert history.index("Banned.") < history.index("Unbanned.")


def test_a_repeated_ban_is_recorded_once(superuser, host):
    for action in ("unban", "ban", "ban"):
        assert superuser.post(f"{PLAYERS}{host.id}/{action}/").status_code == 302
    assert [entry.change_message for entry in LogEntry.objects.all()] == ["Banned."]


@pytest.mark.parametrize("action", ["ban", "unban"])
def test_banning_needs_its_own_permission_and_a_post(superuser, host, action):
    viewer = Staff("view_player", "change_player", "delete_player", "rule_dispute")
    assert "Ban this player" not in viewer.html(page_of(host))
    assert viewer.post(f"{PLAYERS}{host.id}/{action}/").status_code == 403
    assert superuser.get(f"{PLAYERS}{host.id}/{action}/").status_code == 405
    assert Player.objects.get().banned_at is None


def test_a_deleted_name_is_gone_from_the_pages_and_the_history(superuser, new_player):
    player = new_player("Vanishing Vole")
    for action in ("ban", "unban"):
        superuser.post(f"{PLAYERS}{player.id}/{action}/")
    assert player.request("DELETE", "/me").status_code == 204

    for path in ("/admin/", PLAYERS, page_of(player), f"{PLAYERS}{player.id}/history/"):
        assert "Vole" not in superuser.html(path)
    assert "Vole" not in serializers.serialize("json", LogEntry.objects.all())
    assert "Deleted player deleted" in superuser.read(page_of(player))


def test_players_are_found_by_name_id_and_status(superuser, new_player):
    otter, heron, gone = new_player("Swift Otter"), new_player("Héron"), new_player("Gone")
    superuser.post(f"{PLAYERS}{heron.id}/ban/")
    gone.request("DELETE", "/me")

    assert superuser.listed(PLAYERS) == ["Deleted player", "Héron", "Swift Otter"]
    assert superuser.listed(PLAYERS, q=" otter ") == ["Swift Otter"]
    assert superuser.listed(PLAYERS, q="He\N{COMBINING ACUTE ACCENT}r") == ["Héron"]
    assert superuser.listed(PLAYERS, q=otter.id) == ["Swift Otter"]
    assert superuser.listed(PLAYERS, q="%") == []
    assert superuser.listed(PLAYERS, status="active") == ["Swift Otter"]
    assert superuser.listed(PLAYERS, status="banned") == ["Héron"]
    assert superuser.listed(PLAYERS, status="deleted") == ["Deleted player"]
    assert superuser.listed(PLAYERS, status="banned", q="otter") == []


def test_players_and_runs_are_found_by_the_labels_that_pages_show(superuser, host, guest):
    guest.post("/runs")
    run = str(Run.objects.get(id=host.post("/runs")["id"]))
    player = str(Player.objects.get(id=host.id))
    for term in (run, run.upper(), run.split()[1], player):
        assert superuser.listed("/admin/games/run/", q=term) == [run]
    for term in (player, player.split()[1], f"http://host{page_of(host)}"):
        assert superuser.listed(PLAYERS, q=term) == ["Host"]


def test_a_players_page_lists_their_devices_and_no_secret(superuser, http, host):
    key = host.post("/me/recovery-key")["key"]
    tablet, lost = (
        http.post("/api/v1/devices", json={"recovery_key": key, "name": name}).json()
        for name in (MARKUP, "Lost phone")
    )
    host.request("PATCH", f"/me/devices/{tablet['device']['id']}", json={"push_token": "for-the-relay"})
    host.request("DELETE", f"/me/devices/{lost['device']['id']}")
    assert Device.objects.filter(push_token="for-the-relay").exists()

    html = superuser.html(page_of(host))
    for shown in (escape(MARKUP), "Unnamed", "They have a recovery key."):
        assert shown in html
    for hidden in ("Lost phone", "for-the-relay", key, tablet["token"], token_hash(tablet["token"])):
        assert hidden not in html


def test_a_stored_name_that_looks_blank_is_labelled(superuser):
    player = Player.objects.create(name="\u3164")
    assert superuser.listed(PLAYERS) == ["(blank name)"]
    assert "(blank name) active" in superuser.read(page_of(player))


def test_pages_hold_every_player_once(superuser):
    names = [f"Player {number}" for number in range(100)]
    for name in names:
        Player.objects.create(name=name)
    assert superuser.listed(PLAYERS) + superuser.listed(PLAYERS, p=2) == names[::-1]
    assert "Players 1 to 50 Next page" in superuser.read(PLAYERS)
    last = superuser.read(PLAYERS, p=2)
    assert "Players 51 to 100 Previous page" in last
    assert "Next page" not in last


def test_a_name_stays_text(superuser, new_player):
    player = new_player(MARKUP)
    run = player.post("/runs")
    for path in (PLAYERS, page_of(player), "/admin/games/run/", f"/admin/games/run/{run['id']}/change/"):
        html = superuser.html(path)
        assert escape(MARKUP) in html
        assert "<b>" not in html
