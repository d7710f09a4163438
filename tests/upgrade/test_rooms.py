"""Rooms with long turns that release 830bed9 stored."""

import pytest

from tests.support.table import discrepancy
from tests.upgrade.upgraded import NO_OFFER, upgrade

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("outage", ["minutes", "years"])
def test_an_offer_with_long_turns_is_taken_up(tmp_path, new_storage, outage):
    with upgrade(tmp_path, "830bed9", outage, **new_storage()) as upgraded:
        lobby = upgraded.bo.see(upgraded.bo.do(upgraded.rooms["long offer"], "rematch")["rematch"])
        assert [seat["id"] for seat in lobby["players"].values()] == [upgraded.ada.id, upgraded.bo.id]
        assert lobby["settings"]["turn_seconds"] == 86_400


def test_a_new_block_ends_an_old_offer(upgraded):
    rival, room = upgraded.players["rival"], upgraded.rooms["long offer to a rival"]
    assert rival.see(room)["rematch"]["offered"] == ["host"]
    rival.request("POST", "/me/blocks", json={"player": upgraded.ada.id}).raise_for_status()
    assert rival.see(room)["rematch"] == NO_OFFER


def test_an_old_block_has_ended_an_offer(upgraded):
    pest, room = upgraded.players["pest"], upgraded.rooms["long offer to a pest"]
    assert upgraded.before["ada", f"/rooms/{room['code']}"]["rematch"]["offered"] == ["host"]
    assert pest.see(room)["rematch"] == NO_OFFER


def test_the_clock_still_decides_a_level_race_of_edition_2(upgraded):
    pegs = upgraded.story["levelling_guess"]
    room = upgraded.bo.do(upgraded.rooms["level race"], "guess", board=2, number=2, pegs=pegs)
    assert [(board["cracked"], len(board["guesses"])) for board in room["boards"]] == [(True, 2)] * 2
    assert (room["edition"], room["verdict"]["reason"], room["verdict"]["winner"]) == (2, "faster", "host")
    assert discrepancy(upgraded.bo.transcript(room)) is None
