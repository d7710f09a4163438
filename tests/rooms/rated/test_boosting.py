from itertools import combinations

import pytest

from rooms.rated.models import Flag
from tests.support.rated import beat, listed, outplay, rated_game, rating_of, settle
from tests.support.staff import MARKUP, Staff, page_of

FLAGS = "/admin/rooms/flag/"


def test_two_who_resign_by_turns_are_never_listed(host, guest, time):
    settle(host, guest, time=time)
    for _ in range(8):
        beat(host, guest, time)
        beat(guest, host, time)
    assert (rating_of(host)["wins"], rating_of(host)["losses"], listed(host)) == (2, 1, [])


def test_a_ring_that_gives_up_by_turns_is_never_listed(new_player, time):
    ring = [new_player() for _ in range(6)]
    settle(*ring, time=time)
    for one, other in combinations(ring, 2):
        beat(one, other, time)
        beat(other, one, time)
    assert {rating_of(member)["provisional"] for member in ring} == {False}
    assert listed(ring[0]) == []


def test_new_players_who_never_guess_feed_nothing_and_are_noticed(host, new_player, time):
    for _ in range(25):
        (feeder := new_player()).do(rated_game(host, feeder, time), "resign")
    flag = Flag.objects.get()
    assert (str(flag.player_id), flag.kind, rating_of(host)) == (host.id, "boosting", None)
    assert "aborted 23 of the games" in Staff().read(f"{FLAGS}{flag.id}/change/")


@pytest.fixture
def flagged(host, new_player, time):
    """The host earns a place on the list, and is then fed until flagged. Gives the rooms of that."""
    settle(host, time=time)
    for other in [new_player() for _ in range(5)]:
        outplay(other, host, time)
    rooms = []
    while listed(host):
        rooms.append(beat(host, new_player(MARKUP), time))
        assert len(rooms) <= 25
    return rooms


def test_staff_see_who_fed_a_rating_and_a_dismissal_lists_it_again(flagged, host, new_player, time):
    flag, staff = Flag.objects.get(), Staff("dismiss_flag")
    page = f"{FLAGS}{flag.id}/change/"
    later = beat(host, new_player(), time)
    assert rating_of(host)["wins"] == 12
    assert "1 suspected booster" in staff.read("/admin/")
    assert [staff.listed(FLAGS, kind__exact=kind) for kind in ("boosting", "solver")] == [["Host"], []]
    text = staff.read(page)
    assert "won 11: 11 against a player who did not try, and 11 against one who plays nobody else" in text
    assert all(room["code"] in text for room in (*flagged, later))
    assert "<b>" not in staff.html(page)
    assert "Flagged for boosting" in Staff().read(page_of(host))
    assert host.get("/me/export")["boosting_flags"] == []

    time.advance(1)
    staff.submit(page, "dismiss")
    beat(host, new_player(), time)
    assert listed(host) == [(1, host.id)]
    export = host.get("/me/export")
    assert (export["solver_flags"], export["boosting_flags"][0]["status"]) == ([], "dismissed")


def test_feeders_who_delete_themselves_hide_nothing(host, new_player, time):
    for _ in range(11):
        beat(host, feeder := new_player(), time)
        feeder.request("DELETE", "/me")
    assert "Deleted player" in Staff().read(f"{FLAGS}{Flag.objects.get().id}/change/")
