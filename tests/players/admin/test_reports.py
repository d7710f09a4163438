import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.core import serializers
from django.utils.html import escape

from mastermind.instants import from_datetime, to_text
from players.models import Player, Report
from tests.rooms.admin.games import dispute_page, disputed_game
from tests.support.clients import refusal
from tests.support.staff import MARKUP, Staff, page_of, text_of

QUEUE = "/admin/players/report/"
PERMISSIONS = {
    "ban": "ban_player",
    "reset": "reset_player_name",
    "dismiss": "dismiss_report",
    "erase": "erase_player",
}


def report(reporter, player, reason="A rude name."):
    assert (
        reporter.request("POST", f"/players/{player.id}/report", json={"reason": reason}).status_code == 204
    )


def rename(player, name):
    assert player.request("PATCH", "/me", json={"name": name}).status_code == 200


def record():
    return list(LogEntry.objects.order_by("id").values_list("change_message", flat=True))


@pytest.fixture
def gull(new_player, host):
    player = new_player("Rude Gull")
    report(host, player)
    return player


def test_the_queue_has_a_row_for_each_player_with_their_names_then_and_now(host, guest, gull):
    report(gull, host, MARKUP)
    rename(gull, "Ruder Gull")
    report(guest, gull, "Worse now.")
    rename(gull, "Meek Dove")
    staff = Staff("view_report")

    assert "2 reported players" in staff.read("/admin/")
    assert f'<a href="{QUEUE}">Reports</a>' in staff.html("/admin/")
    rows = staff.read(QUEUE)
    assert rows.index("Meek Dove Rude GullRuder Gull 2 A rude name.Worse now.") < rows.index("Host Host 1")
    for term in ("dove", "ruder", gull.id):
        assert "Reported players 1 to 1" in staff.read(QUEUE, q=term)
        assert "Meek Dove" in staff.read(QUEUE, q=term)
    assert page_of(gull) in staff.html(QUEUE)
    assert "Reported as Ruder Gull by Guest open" in staff.read(page_of(gull))
    assert f'{page_of(host)}">Next reported player' in staff.html(page_of(gull))
    for path in (QUEUE, page_of(host)):
        assert escape(MARKUP) in staff.html(path)


def test_the_queue_costs_the_same_queries_however_long(superuser, new_player, host, gull):
    few = superuser.queries(QUEUE)
    for _ in range(3):
        report(host, new_player())
    assert len(superuser.queries(QUEUE)) == len(few)


def test_reports_are_hidden_from_those_who_only_view_players(gull):
    viewer = Staff("view_player")
    assert viewer.get(QUEUE).status_code == 403
    assert "A rude name." not in viewer.html(page_of(gull))
    assert "reported" not in viewer.read("/admin/")


def test_a_report_cannot_be_edited_or_searched_by_url(superuser, gull):
    key = Report.objects.get().pk
    for path in ("add/", f"{key}/change/", f"{key}/delete/"):
        assert superuser.post(QUEUE + path, {"post": "yes"}).status_code == 403
    assert superuser.get(f"{QUEUE}{key}/change/").url == page_of(gull)
    assert superuser.get(QUEUE, {"player__name__startswith": "R"}).status_code == 400


@pytest.mark.parametrize(
    ("action", "entry"),
    [("ban", "Banned."), ("reset", "Name reset."), ("dismiss", "Reports dismissed."), ("erase", "Erased.")],
)
def test_each_measure_has_its_permission_and_is_recorded_once_for_a_double_click(gull, action, entry):
    staff = Staff(PERMISSIONS[action])
    target, hidden = staff.form(page_of(gull), action)
    form = hidden | {"confirmed": "yes"}
    others = Staff("view_report", "change_player", *set(PERMISSIONS.values()) - {PERMISSIONS[action]})
    assert target not in others.html(page_of(gull))
    assert others.post(target, form).status_code == 403
    assert record() == []

    staff.post(target, form)
    page = staff.post(target, form, follow=True).text
    assert (page.count('<li class="success">'), page.count('<li class="warning">')) == (1, 0)
    assert record() == [entry]
    assert f"{entry} By {staff.user.username}" in text_of(page)
    assert "No reported players." in staff.read(QUEUE)
    player = Player.objects.get(id=gull.id)
    assert (player.name == "Rude Gull") == (action in ("ban", "dismiss"))
    assert (bool(player.banned_at), bool(player.deleted_at)) == (action == "ban", action == "erase")


def test_a_player_plays_on_under_a_reset_name_and_can_be_reported_again(superuser, host, gull):
    superuser.submit(page_of(gull), "reset")
    assert gull.get("/me")["name"] == Player.objects.get(id=gull.id).name != "Rude Gull"
    rename(gull, "Rude Again")
    report(host, gull)
    page = superuser.read(page_of(gull))
    assert page.index("Reported as Rude Again by Host open") < page.index(
        "Reported as Rude Gull by Host reset"
    )


def test_a_reset_is_shown_until_the_player_chooses_another_name(superuser, gull):
    def save(**fields):
        reply = gull.request("PATCH", "/me", json=fields)
        return [(each["pointer"], each["code"]) for each in reply.json().get("errors", ())]

    superuser.submit(page_of(gull), "reset")
    reset = gull.get("/me")
    assert reset["name_reset_at"] == to_text(from_datetime(Player.objects.get(id=gull.id).name_reset_at))
    assert save(name="Rude Gull", time_zone="Asia/Tokyo") == [("/name", "not_allowed")]
    assert save(name=reset["name"]) == []
    assert gull.get("/me") == reset
    rename(gull, "Meek Dove")
    assert gull.get("/me")["name_reset_at"] is None
    superuser.submit(page_of(gull), "reset")
    assert save(name="rude_gull") == save(name="Meek Dove") == [("/name", "not_allowed")]

    gull.request("DELETE", "/me")
    assert Player.objects.values_list("name_reset_at", "removed_names").get(id=gull.id) == (None, None)


@pytest.mark.parametrize("action", ["ban", "reset", "dismiss"])
def test_a_report_that_came_in_meanwhile_stays_open(superuser, guest, gull, action):
    target, hidden = superuser.form(page_of(gull), action)
    report(guest, gull, "Unread.")
    superuser.post(target, hidden)
    assert [each.reason for each in Report.objects.filter(status="open")] == ["Unread."]


@pytest.mark.parametrize("was_reset", [False, True])
def test_a_name_that_changed_meanwhile_is_not_reset(superuser, gull, was_reset):
    target, hidden = superuser.form(page_of(gull), "reset")
    if was_reset:
        superuser.post(target, hidden)
    rename(gull, "Meek Dove")
    assert "Their name has changed" in superuser.post(target, hidden, follow=True).text
    assert gull.get("/me")["name"] == "Meek Dove"


@pytest.mark.parametrize("action", ["ban", "reset"])
def test_a_player_who_left_meanwhile_is_left_alone(superuser, gull, action):
    target, hidden = superuser.form(page_of(gull), action)
    gull.request("DELETE", "/me")
    assert "This player has been deleted." in superuser.post(target, hidden, follow=True).text
    assert (Player.objects.get(id=gull.id).name, record()) == ("", [])


def test_erasing_asks_first_and_leaves_the_name_nowhere(superuser, host, guest, gull):
    room = disputed_game(host, gull)
    gull.post("/runs")
    report(gull, host)
    superuser.submit(page_of(gull), "dismiss")
    report(guest, gull, "Rude Gull is rude.")
    superuser.submit(page_of(gull), "ban")

    assert "Erase Rude Gull?" in text_of(superuser.submit(page_of(gull), "erase").text)
    assert refusal(gull.request("GET", "/me")) == (403, "banned")
    superuser.submit(page_of(gull), "erase", confirmed="yes")
    assert refusal(gull.request("GET", "/me")) == (401, "unauthenticated")

    for model in apps.get_models():
        assert "Gull" not in serializers.serialize("json", model.objects.all()), model
    for path in ("/admin/", QUEUE, page_of(gull), page_of(host), dispute_page(room)):
        assert "Gull" not in superuser.html(path)
    assert record() == ["Reports dismissed.", "Banned.", "Erased."]
