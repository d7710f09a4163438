"""Saved transcripts verify for ever. The samples are games as each edition's server sent them."""

import json
from pathlib import Path

import pytest

from mastermind.verify.checking import check
from mastermind.verify.reading import NotATranscript, UnknownEdition, read_transcript
from tests.support.table import discrepancy

RESULTS = {
    (1, "resignation"): ("guest", "no_reveal"),
    (2, "resignation"): ("host", "resigned"),
    (1, "outage"): ("guest", "lower_score"),
    (2, "outage"): ("guest", "lower_score"),
    (1, "ruling"): ("host", "ruling"),
    (2, "ruling"): ("host", "cheating"),
}


def sample(edition, game):
    return json.loads((Path(__file__).parent / "transcripts" / f"edition-{edition}-{game}.json").read_text())


def read(transcript):
    return read_transcript(json.dumps(transcript).encode())


def start_of(transcript):
    return next(event for event in transcript["events"] if event["type"] == "game.started")


def rewritten(value, change):
    """With `change` applied to every part, from the leaves up."""
    if isinstance(value, dict):
        value = {key: rewritten(part, change) for key, part in value.items()}
    elif isinstance(value, list):
        value = [rewritten(part, change) for part in value]
    return change(value)


@pytest.mark.parametrize(("edition", "game"), RESULTS)
def test_each_verifies_under_its_own_edition(edition, game):
    finding = check(read(sample(edition, game)))
    assert (finding.discrepancy, finding.state.edition) == (None, edition)
    assert (finding.state.verdict.winner, finding.state.verdict.reason) == RESULTS[edition, game]


@pytest.mark.parametrize(("edition", "game"), RESULTS)
def test_and_not_under_the_other(edition, game):
    transcript = sample(edition, game)
    start_of(transcript)["edition"] = 3 - edition
    assert discrepancy(transcript)


def test_the_second_edition_has_no_amendment_for_the_same_winner():
    transcript = sample(2, "ruling")
    *_, amended, ruled = sample(1, "ruling")["events"]
    transcript["events"][-1:] = [amended, ruled]
    assert "same winner" in discrepancy(transcript | {"seq": ruled["seq"]})


@pytest.mark.parametrize(("edition", "game"), RESULTS)
@pytest.mark.parametrize(
    "change",
    [
        lambda part: part | {"detail": "new", "more": [{"x": 0.5}]} if isinstance(part, dict) else part,
        lambda part: float(part) if isinstance(part, int) and not isinstance(part, bool) else part,
    ],
    ids=["unknown fields", "1.0 for 1"],
)
def test_it_reads_the_same_with(edition, game, change):
    transcript = sample(edition, game)
    assert read(rewritten(transcript, change)) == read(transcript)


def test_a_null_edition_is_the_first():
    transcript = sample(1, "outage")
    start_of(transcript)["edition"] = None
    assert discrepancy(transcript) is None


@pytest.mark.parametrize("edition", [4, 4.0])
def test_a_later_edition_is_named_before_its_events_are_read(edition):
    transcript = sample(2, "outage")
    start_of(transcript)["edition"] = edition
    transcript["events"][0]["type"] = "room.furnished"
    with pytest.raises(UnknownEdition, match="edition 4 of the rules"):
        read(transcript)


@pytest.mark.parametrize("field", ["edition", "seq"])
@pytest.mark.parametrize("value", [1.5, "2", True, [2], 1e300])
def test_what_is_no_integer_is_refused_by_name(field, value):
    transcript = sample(2, "outage")
    start_of(transcript)[field] = value
    with pytest.raises(NotATranscript, match=field):
        read(transcript)


@pytest.mark.parametrize(
    ("game", "result"),
    [("abort", (None, "aborted")), ("long-turns", (None, "draw")), ("second-ruling", ("guest", "resigned"))],
)
def test_what_the_third_edition_changed_verifies_under_it_alone(game, result):
    transcript = sample(3, game)
    finding = check(read(transcript))
    assert (finding.discrepancy, finding.state.verdict.winner, finding.state.verdict.reason) == (
        None,
        *result,
    )
    start_of(transcript).update(edition=2, rated=None)
    assert discrepancy(transcript)
