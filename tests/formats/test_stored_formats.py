"""What any release stored must open, whole. Each folder beside this file holds one version's documents."""

import json
import traceback
from dataclasses import dataclass
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from games.reviews.actions import REVIEW_FORMAT
from mastermind.boards import CLUES_FORMAT
from mastermind.contest import CODES_FORMAT, SERIES_FORMAT
from mastermind.pegs import Answer, Clue
from mastermind.room.events import EVENT_FORMAT, EVENT_KINDS
from mastermind.room.state import STATE_FORMAT
from mastermind.solo import RUN_FORMAT
from mastermind.stored import Format, NewerFormat
from tests.support.table import Table

HERE = Path(__file__).parent
FORMATS = {
    "states": STATE_FORMAT,
    "events": EVENT_FORMAT,
    "runs": RUN_FORMAT,
    "reviews": REVIEW_FORMAT,
    "series": SERIES_FORMAT,
    "codes": CODES_FORMAT,
}


def documents(kind, version):
    return (HERE / f"v{version}" / f"{kind}.jsonl").read_text().splitlines()


@pytest.mark.parametrize("kind", FORMATS)
def test_every_version_opens_as_the_same_documents(kind):
    stored = FORMATS[kind]
    newest = [json.loads(line) for line in documents(kind, stored.version)]
    for version in range(1, stored.version + 1):
        reopened = [json.loads(stored.dump(stored.load(line))) for line in documents(kind, version)]
        assert reopened == newest[: len(reopened)]


def test_a_lone_board_opens_as_it_was_first_stored():
    stored = '{"v":1,"data":[{"pegs":["red","red","blue","pink"],"answer":{"black":1,"white":2}}]}'
    assert CLUES_FORMAT.load(stored) == (Clue(("red", "red", "blue", "pink"), Answer(1, 2)),)


def test_every_kind_of_event_has_a_sample():
    assert {type(EVENT_FORMAT.load(line)) for line in documents("events", EVENT_FORMAT.version)} == set(
        EVENT_KINDS
    )


def test_a_game_stored_in_the_first_format_plays_on():
    table = Table()
    table.state = STATE_FORMAT.load(documents("states", 1)[0])
    table.events = [EVENT_FORMAT.load(line) for line in documents("events", 1)[: table.state.seq]]
    table.now = table.state.changed_at
    table.do("host", "resign")
    assert (table.state.edition, table.seconds_left) == (1, [60])
    table.reveal(1, "ROYG")
    assert table.result == ("host", "cheating")


def test_upgrades_run_from_the_stored_version_and_a_newer_one_is_refused():
    @dataclass
    class Sum:
        total: int

    stored = Format(
        TypeAdapter(Sum), [lambda old: {"total": old["count"]}, lambda old: {"total": old["total"] * 10}]
    )
    assert (
        stored.load('{"v": 1, "data": {"count": 1}}')
        == stored.load('{"v": 2, "data": {"total": 1}}')
        == Sum(10)
    )
    assert stored.load(stored.dump(Sum(1))) == Sum(1)
    with pytest.raises(NewerFormat):
        stored.load('{"v": 4, "data": {"total": 1}}')


def test_the_error_for_a_damaged_state_does_not_quote_it():
    stored = json.loads(STATE_FORMAT.dump(Table.started().state))
    del stored["data"]["kept"][0]["board"]
    with pytest.raises(ValueError, match="damaged at") as caught:
        STATE_FORMAT.load(json.dumps(stored))
    assert stored["data"]["kept"][0]["salt"][-8:] not in "".join(traceback.format_exception(caught.value))
