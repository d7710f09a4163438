"""The promise, in every state that small games can reach. `pytest -s` prints how many those are."""

import pytest

from tests.support.exhaustive import Search

RACE, MATCH = {"mode": "race", "countdown_seconds": 3}, {"mode": "match"}
DEVICE, SHORT_TURNS = {"keeper": "device"}, {"turn_seconds": 5}
RATED = RACE | {"rated": True, "turn_seconds": 60}
LONG_TURNS = {"turn_seconds": 301}
ANY_ENDING = {"draw", "resigned", "timeout"}


def check_every_state(label, **game):
    findings = Search(**game).run()
    print(f"\n{label}: {findings.states:,} states")
    assert findings.broken == {}
    assert findings.reasons > ANY_ENDING
    assert ("aborted" in findings.reasons) == game.get("rated", False)
    if game.get("keeper") == "device":
        assert findings.certain
        assert findings.reasons > {"cheating", "no_reveal"}


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(RACE | {"guess_limit": 2}, id="server-race"),
        pytest.param(RATED | {"guess_limit": 2}, id="rated-race"),
        pytest.param(RACE | LONG_TURNS | {"guess_limit": 2}, id="long-turns"),
        pytest.param(MATCH | {"guess_limit": 2}, id="server-match"),
        pytest.param(RACE | DEVICE | {"outages": 0}, id="device-race"),
        pytest.param(MATCH | DEVICE | SHORT_TURNS, id="device-match"),
    ],
)
def test_the_smallest_games(request, game):
    check_every_state(request.node.callspec.id, **game)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(RACE | {"guess_limit": 3, "outages": 2}, id="server-race"),
        pytest.param(RATED | {"guess_limit": 3, "outages": 2}, id="rated-race"),
        pytest.param(MATCH | {"guess_limit": 3, "outages": 2}, id="server-match"),
        pytest.param(RACE | DEVICE | {"guess_limit": 2}, id="device-race"),
        pytest.param(RACE | DEVICE | SHORT_TURNS | {"outages": 2}, id="device-race-short-turns"),
        pytest.param(MATCH | DEVICE | {"guess_limit": 3, "outages": 2}, id="device-match-host"),
        pytest.param(
            MATCH | DEVICE | {"guess_limit": 3, "outages": 2, "truthful": "guest"}, id="device-match-guest"
        ),
    ],
)
def test_longer_games_with_more_outages(request, game):
    check_every_state(request.node.callspec.id, **game)


@pytest.mark.parametrize("mode", ["race", "match"])
def test_between_two_rogues_the_certain_winner_is_named_exactly_when_there_is_one(mode):
    check_every_state(f"two-rogues-{mode}", truthful=None, outages=0, mode=mode, **DEVICE)


@pytest.mark.parametrize("mode", ["race", "match"])
def test_the_search_finds_the_first_editions_hole(mode):
    findings = Search(edition=1, outages=0, mode=mode, **DEVICE).run()
    print(f"\nfirst-edition-{mode}: {findings.states:,} states", findings.broken)
    assert "the truthful player is never faulted" in findings.broken
    story = findings.broken["a quitter loses"]
    assert {"host: true answer", "guest: resign"} < set(story)
    assert story[-1] == "wait"


def test_the_search_finds_the_second_editions_win_by_absence():
    findings = Search(edition=2, outages=0, **RACE | LONG_TURNS).run()
    assert list(findings.broken) == ["with long turns the clock decides nothing"]
