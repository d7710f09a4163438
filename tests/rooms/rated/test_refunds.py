import pytest

from players.actions.players import ban, unban
from rooms.actions.rooms import apply_due
from rooms.rated.actions import refunds
from tests.support.rated import beat, history_of, miss, overrule, rated_game, rating_of, secret_of
from tests.support.staff import Staff, page_of

pytestmark = pytest.mark.usefixtures("time")


def changes(player):
    return [(entry["cause"], entry["before"], entry["after"]) for entry in history_of(player)]


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_a_ban_gives_back_the_last_30_days_losses_once(host, guest, new_player, time, committed):
    long_ago, winner = new_player(), new_player()
    beat(host, long_ago, time)
    time.advance(30 * 86_400)
    lost = beat(host, guest, time)["rating_changes"]["guest"]["after"]
    won = beat(winner, host, time)["rating_changes"]["host"]["after"]
    staff = Staff("ban_player")
    for action in ("ban", "unban", "ban"):
        with committed():
            staff.submit(page_of(host), action)
    assert changes(guest) == [("game", 1500, lost), ("refund", lost, 1500)]
    assert [rating_of(player)["rating"] for player in (guest, long_ago, winner)] == [1500, 1338, won]


def test_staff_may_untick_the_refund(host, guest, time, committed):
    beat(host, guest, time)
    staff = Staff("ban_player")
    target, fields = staff.form(page_of(host), "ban")
    del fields["refund"]
    with committed():
        staff.post(target, fields)
    assert rating_of(guest)["rating"] == 1338
    assert "Banned, with no refunds." in staff.read(page_of(host))


def test_another_process_finishes_the_refunds_though_the_banned_player_has_gone(host, guest, time):
    beat(host, guest, time)
    ban(host.id)  # Its process dies before it runs what follows the commit.
    host.request("DELETE", "/me")
    assert rating_of(guest)["rating"] == 1338
    refunds.refund_some()
    assert rating_of(guest)["rating"] == 1500


def test_a_game_lost_to_a_player_who_was_banned_during_it_is_given_back(host, guest, time):
    room = miss(guest, rated_game(host, guest, time), 2)
    miss(host, room, 1)
    host.do(room, "guess", board=1, number=2, pegs=secret_of(room, 1))
    ban(host.id)
    time.advance(60)
    apply_due(room["code"])
    assert changes(guest) == [("game", 1500, 1338), ("refund", 1338, 1500)]


def test_a_ruling_after_a_refund_does_not_give_it_twice(host, guest, time, committed):
    room = beat(host, guest, time)
    with committed():
        ban(host.id)
    unban(host.id)
    overrule(room, guest, "guest")
    assert rating_of(guest)["rating"] == 1662
    overrule(room, host, "host")
    assert rating_of(guest)["rating"] == 1500
