"""Staff users: their logins, their permissions, and their record."""

import re
from html import unescape
from pathlib import Path

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.contrib.sessions.models import Session

from players.models import Player
from rooms.models import Ruling
from tests.rooms.admin.games import dispute_page, disputed_game
from tests.support.staff import Staff, page_of

PASSWORD = "a long enough password"
RULING = {"status": "upheld", "outcome": "guest", "note": "A <long> note,\r\nin two lines."}


@pytest.fixture
def staff(http, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    staff = Staff(enforce_csrf_checks=True)
    staff.user.set_password(PASSWORD)
    staff.user.save()
    staff.force_login(staff.user)
    return staff


def log_in(staff, url):
    target, hidden = staff.form(url, "login")
    return staff.post(target, hidden | {"username": staff.user.username, "password": PASSWORD}, follow=True)


def assert_ruling_is_kept(page):
    assert "Your login had ended" in page
    assert "A &lt;long&gt; note," in page
    assert re.findall(r'value="(\w+)"[^>]* checked', page) == ["upheld", "guest"]
    assert not Ruling.objects.exists()


def test_a_ruling_sent_after_the_login_ended_comes_back_with_its_note(staff, host, guest):
    page = dispute_page(disputed_game(host, guest))
    target, hidden = staff.form(page, "rule")
    Session.objects.all().delete()
    back = log_in(staff, staff.post(target, hidden | RULING).url)

    assert back.redirect_chain == [(page, 302)]
    assert_ruling_is_kept(back.text)
    assert "long" not in staff.read(page)
    assert "The dispute is upheld, and" in staff.submit(page, "rule", **RULING).text


def test_a_ruling_from_before_a_login_in_another_tab_keeps_its_note(staff, host, guest):
    target, hidden = staff.form(dispute_page(disputed_game(host, guest)), "rule")
    Session.objects.all().delete()
    log_in(staff, "/admin/login/")
    refused = staff.post(target, hidden | RULING)
    assert refused.status_code == 403
    assert_ruling_is_kept(refused.text)


@pytest.mark.parametrize("action", ["ban", "unban", "reset", "dismiss", "erase"])
def test_any_other_form_comes_back_to_its_page_and_does_nothing(staff, host, action):
    target, hidden = staff.form(page_of(host), "ban")
    target, form = target.replace("/ban/", f"/{action}/"), hidden | {"confirmed": "yes"}
    assert staff.post(target, {"confirmed": "yes"}).status_code == 403  # No CSRF token.
    Session.objects.all().delete()
    back = log_in(staff, staff.post(target, form).url)

    assert back.redirect_chain == [(page_of(host), 302)]
    assert "Your login had ended" in back.text
    assert not LogEntry.objects.exists()
    assert Player.objects.get().name == "Host"


def test_a_form_from_another_site_starts_no_session(staff, host):
    Session.objects.all().delete()
    assert staff.post(f"/admin/players/player/{host.id}/ban/").url.startswith("/admin/login/")
    assert not Session.objects.exists()


@pytest.mark.parametrize("way", ["page", "list", "shell"])
def test_a_deleted_users_actions_stay_on_the_record(superuser, host, guest, way):
    leaver, room = Staff(), disputed_game(host, guest)
    for action in ("ban", "unban", "reset"):
        leaver.submit(page_of(host), action)
    leaver.post("/admin/auth/group/add/", {"name": "Referees"})
    if way != "shell":
        leaver.submit(dispute_page(room), "rule", **RULING)
    entries = set(LogEntry.objects.values_list("id", "action_time", "change_message"))
    name, key = leaver.user.username, leaver.user.pk

    if way == "page":
        superuser.post(f"/admin/auth/user/{key}/delete/", {"post": "yes"})
    elif way == "list":
        superuser.post(
            "/admin/auth/user/", {"action": "delete_selected", "_selected_action": key, "post": "yes"}
        )
    else:
        leaver.user.delete()

    assert not User.objects.filter(pk=key).exists()
    assert entries <= set(LogEntry.objects.values_list("id", "action_time", "change_message"))
    for entry in ("Banned.", "Unbanned.", "Name reset."):
        assert f"{entry} By {name} (deleted)" in superuser.read(page_of(host))
    assert (f"Upheld by {name} (deleted)" in superuser.read(dispute_page(room))) == (way != "shell")
    assert superuser.listed("/admin/auth/user/") == [superuser.user.username]
    heir = User.objects.exclude(pk=superuser.user.pk).get()
    assert (heir.is_active, heir.is_staff, heir.has_usable_password()) == (False, False, False)


def offered(staff, path):
    labels = re.findall(r'<option value="\d+"[^>]*>[^<]* \| ([^<]*)</option>', staff.html(path))
    return set(map(unescape, labels))


def test_the_picker_offers_what_the_manual_lists(superuser):
    rows = re.findall(r"^\| (Can .*?) \|", (Path(__file__).parents[3] / "docs/admin.md").read_text(), re.M)
    listed = {name for row in rows for name in row.split(", ")}
    assert "Can erase players" in listed
    assert offered(superuser, "/admin/auth/group/add/") == listed
    assert offered(superuser, f"/admin/auth/user/{superuser.user.pk}/change/") == listed


def test_the_picker_takes_away_nothing_that_is_held(superuser):
    veteran, group = Staff("change_room"), Group.objects.create(name="Old hands")
    held = Permission.objects.get(codename="change_room")
    group.permissions.add(held)
    assert held.name in offered(superuser, f"/admin/auth/user/{veteran.user.pk}/change/")
    saved = superuser.post(f"/admin/auth/group/{group.pk}/change/", {"name": "Older", "permissions": held.pk})
    assert (saved.status_code, group.permissions.get()) == (302, held)
    assert held.name not in offered(superuser, "/admin/auth/group/add/")


@pytest.mark.parametrize("time", ["soon", "0001-01-01T00:00+14:00", "9999-12-31T23:59-14:00"])
def test_a_damaged_hidden_time_is_refused_and_nothing_is_done(staff, host, time):
    target, hidden = staff.form(page_of(host), "ban")
    assert staff.post(target, hidden | {"reports_seen_until": time}).status_code == 400
    assert Player.objects.get(id=host.id).banned_at is None
