import pytest
from django.contrib.admin.models import LogEntry

from rooms.models import Ruling
from tests.rooms.admin.games import DISPUTES, dispute_page, disputed_game, game_with_a_false_answer, room_page
from tests.support.staff import MARKUP, Staff, text_of


def rule(staff, room, **changes):
    form = {"status": "upheld", "outcome": "unchanged", "note": "Looked into.", "complaints_seen": 1}
    return staff.post(f"{DISPUTES}{room['id']}/rule/", form | changes, follow=True)


@pytest.fixture
def room(host, guest):
    return disputed_game(host, guest)


@pytest.mark.parametrize(
    ("status", "outcome", "winner", "reason", "headline"),
    [
        ("rejected", "unchanged", "host", "resigned", "Host wins: Guest resigned."),
        ("upheld", "guest", "guest", "ruling", "Guest wins by a staff ruling. Before the ruling: Host wins"),
        ("upheld", "void", None, "ruling", "Void by a staff ruling. Before the ruling: Host wins"),
    ],
)
def test_a_ruling_settles_the_game_and_says_who_made_it(
    host, room, status, outcome, winner, reason, headline
):
    staff = Staff("rule_dispute")
    response = rule(staff, room, status=status, outcome=outcome, note=MARKUP)

    seen = host.see(room)
    assert (seen["verdict"]["winner"], seen["verdict"]["reason"]) == (winner, reason)
    assert seen["dispute"] == {"status": status}
    assert Ruling.objects.get().staff == LogEntry.objects.get().user == staff.user
    page = text_of(response.text)
    assert headline in page
    assert f"{status.capitalize()} by {staff.user.username}" in page
    assert MARKUP in page
    assert "Your ruling" not in page


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"note": " \n"}, "A ruling needs a note."),
        ({"note": "a\0b"}, "Null characters are not allowed."),
        ({"note": "a" * 2001}, "at most 2000 characters"),
        ({"status": ""}, "Choose whether to uphold or reject"),
        ({"status": "open"}, "Select a valid choice."),
        ({"outcome": "both"}, "Select a valid choice."),
    ],
)
def test_a_bad_form_changes_nothing(superuser, host, room, changes, error):
    assert error in rule(superuser, room, **changes).text
    assert host.see(room)["seq"] == room["seq"]
    assert not LogEntry.objects.exists()


def test_ruling_needs_its_own_permission_and_a_post(superuser, host, room):
    viewer = Staff("view_room", "view_dispute", "change_dispute", "change_room", "add_ruling", "ban_player")
    assert "Your ruling" not in viewer.html(dispute_page(room))
    assert rule(viewer, room).status_code == 403
    assert superuser.get(f"{DISPUTES}{room['id']}/rule/").status_code == 405
    assert host.see(room)["dispute"] == {"status": "open"}
    assert "Your ruling" in superuser.html(room_page(room))


def test_the_slower_of_two_rulings_is_refused_and_keeps_its_note(superuser, host, room):
    rule(Staff("rule_dispute"), room, outcome="guest")
    page = rule(superuser, room, outcome="void", note="A long note.").text
    assert "Your ruling was not recorded. This game has no open dispute." in page
    assert "A long note." in page
    assert host.see(room)["verdict"]["winner"] == "guest"
    assert Ruling.objects.count() == LogEntry.objects.count() == 1


def test_a_double_click_is_one_success(superuser, room):
    target, hidden = superuser.form(dispute_page(room), "rule")
    form = hidden | {"status": "upheld", "outcome": "guest", "note": "Two\r\nlines."}
    superuser.post(target, form)
    page = superuser.post(target, form, follow=True).text
    assert page.count("The dispute is upheld, and") == 1
    assert "not recorded" not in page
    assert Ruling.objects.count() == LogEntry.objects.count() == 1
    assert "not recorded" in superuser.post(target, form | {"note": "Other words."}).text
    assert "not recorded" in Staff().post(target, form).text


def test_a_line_break_counts_as_one_character(superuser, room):
    lines = ["é" * 99] * 19 + ["🙂" * 100]
    assert "maxlength" not in superuser.html(dispute_page(room))
    rule(superuser, room, note="\r\n".join(lines))
    assert Ruling.objects.get().note == "\n".join(lines)
    assert len(Ruling.objects.get().note) == 2000


def test_the_form_marks_the_present_result_and_naming_it_changes_nothing(superuser, host, room):
    assert "Host (host) wins present result Guest (guest) wins Void" in superuser.read(dispute_page(room))
    rule(superuser, room, status="rejected", outcome="host")
    seen = host.see(room)
    assert (seen["verdict"]["reason"], seen["dispute"]["status"]) == ("resigned", "rejected")


@pytest.mark.parametrize(("outcome", "winner"), [("guest", "guest"), ("void", None)])
def test_rejecting_with_a_changed_result_asks_first(superuser, host, room, outcome, winner):
    for confirmed in ("", "host"):
        page = rule(superuser, room, status="rejected", outcome=outcome, confirmed=confirmed).text
        assert f'name="confirmed" value="{outcome}"' in page
        assert "Looked into." in page
    assert host.see(room)["seq"] == room["seq"]
    rule(superuser, room, status="rejected", outcome=outcome, confirmed=outcome)
    assert host.see(room)["verdict"]["winner"] == winner


@pytest.mark.parametrize(
    ("banned", "words"),
    [(0, "the players have been told"), (1, "the guest has been told"), (2, "neither player can be told")],
)
def test_the_message_names_those_who_were_told(superuser, host, guest, room, banned, words):
    for player in (host, guest)[:banned]:
        superuser.post(f"/admin/players/player/{player.id}/ban/")
    assert words in rule(superuser, room).text
    for player in (host, guest)[banned:]:
        latest = player.get("/me/notifications")["notifications"][-1]
        assert (latest["type"], latest["room"]) == ("dispute.ruled", room["code"])


def test_a_ruling_cannot_bury_a_complaint_that_came_in_meanwhile(superuser, host, room):
    host.do(room, "dispute", reason="Hear my side.")
    page = rule(superuser, room, note="A long note.").text
    for words in (
        "Another complaint has come in.",
        "Hear my side.",
        "A long note.",
        'complaints_seen" value="2"',
    ):
        assert words in page
    assert host.see(room)["dispute"] == {"status": "open"}
    rule(superuser, room, complaints_seen=2)
    assert host.see(room)["dispute"] == {"status": "upheld"}


def test_a_reopened_dispute_shows_both_rulings(superuser, host, room):
    rule(superuser, room, outcome="guest", note="First thoughts.")
    host.do(room, "dispute", reason="Hear my side.")
    page = text_of(rule(superuser, room, outcome="host", note="Second thoughts.", complaints_seen=2).text)
    assert page.index("First thoughts.") < page.index("Second thoughts.")
    assert "Host wins: Guest resigned." in page
    assert host.see(room)["verdict"]["reason"] == "resigned"


def test_the_queue_has_the_oldest_open_dispute_first(superuser, time, host, guest):
    rooms = []
    for play in (disputed_game, disputed_game, game_with_a_false_answer, disputed_game):
        time.advance(60)
        rooms.append(play(host, guest))
    rule(superuser, rooms[0])
    page = rule(superuser, rooms[1]).text
    first, second, lie, last = (room["code"] for room in rooms)

    assert f'href="{dispute_page(rooms[2])}">Next open dispute' in page
    assert f'href="{dispute_page(rooms[3])}">Next open dispute' in superuser.html(dispute_page(rooms[2]))
    assert "Next open dispute" not in superuser.html(dispute_page(rooms[3]))
    assert superuser.listed(DISPUTES) == [lie, last, first, second]
    assert superuser.listed(DISPUTES, status__exact="open") == [lie, last]
    assert superuser.listed(DISPUTES, status__exact="upheld") == [second, first]
    assert superuser.listed(DISPUTES, proven_lie__exact=1) == superuser.listed(DISPUTES, q=lie) == [lie]
    assert superuser.listed(DISPUTES, q=guest.id, status__exact="open") == [lie, last]
    assert "2 open disputes" in superuser.read("/admin/")
