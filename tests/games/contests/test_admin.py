from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command

from games.contests.models import Contest as StoredContest
from tests.support.contests import Contest
from tests.support.staff import MARKUP, Staff, page_of, text_of

LIST = "/admin/games/contest/"


def page(code):
    return f"{LIST}{StoredContest.objects.get(code=code).id}/change/"


def test_staff_find_a_contest_by_its_code_link_title_or_people(host, ann, bob):
    contest, staff = Contest(host, ann, title="Class 7B"), Staff("view_contest")
    Contest(bob)
    for term in (
        contest.code.lower(),
        f"See {contest.opened['invite_url']}?x=1",
        "ss 7b",
        "Host",
        "Ann",
        ann.id,
    ):
        assert staff.listed(LIST, q=term) == [contest.code]
    assert f"{LIST}?q={ann.id}" in Staff().html(page_of(ann))


def test_its_page_shows_the_standings_and_boards_with_all_text_as_text(host, new_player):
    contest, staff = Contest(host, ann := new_player(MARKUP), boards=1, title=MARKUP), Staff("view_contest")
    secret = contest.play_on(ann)["boards"][0]["secret"]
    for html in (staff.html(LIST), shown := staff.html(page(contest.code), player=ann.id)):
        assert (MARKUP in html, MARKUP in text_of(html)) == (False, True)
    assert f"Code [{', '.join(secret)}] Cracked" in text_of(shown)
    assert staff.get(page(contest.code), {"player": "nobody"}).status_code == 404


@pytest.mark.parametrize(
    ("action", "permission", "field", "value", "logged"),
    [
        ("clear", "clear_contest_title", "title", None, "Title cleared."),
        ("end", "end_contest", "status", "finished", "Ended."),
    ],
)
def test_each_measure_needs_its_permission_and_is_logged_once(host, action, permission, field, value, logged):
    contest, staff = Contest(host, title="Rude"), Staff(permission)
    target, _ = staff.form(page(contest.code), action)
    assert Staff("view_contest").post(target).status_code == 403
    assert contest.see(host)[field] != value
    assert [staff.post(target).status_code for _ in range(2)] == [302, 302]
    assert contest.see(host)[field] == value
    assert list(LogEntry.objects.values_list("object_repr", "change_message")) == [
        (f"Contest {contest.code}", logged)
    ]


def test_the_demo_makes_one_contest(db, monkeypatch):
    monkeypatch.setattr("rooms.management.commands.demo.migrate", lambda: None)
    for _ in range(2):
        call_command("demo", stdout=(printed := StringIO()))
    code = StoredContest.objects.get().code
    assert code in printed.getvalue()
    assert "4 Demo Sloth 2" in Staff().read(page(code))
