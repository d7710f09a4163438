"""Rooms whose boards are not four holes and six colours."""

import pytest

from mastermind.inputs import read_body
from mastermind.room.commands import PLAYER_COMMANDS
from tests.support.rows import SALT, row
from tests.support.table import Table, discrepancy

CODES = {
    "kids": ("RRB", "PGO"),
    "classic": ("RRBB", "PGOO"),
    "bulls": ("ECNU", "ROYC"),
    "super": ("UNRRO", "GGBPN"),
}


def race(rules):
    return Table.device_race(*CODES[rules], rules=rules)


def refusal(table, player, name, **body):
    seq = table.state.seq
    refused = table.apply(player, read_body(PLAYER_COMMANDS[name], body)).refusal
    assert table.state.seq == seq
    return refused


def faults(table):
    return [fault.kind for fault in table.state.faults]


@pytest.mark.parametrize(
    ("rules", "pegs"),
    [("kids", "ROYG"), ("kids", "ROU"), ("super", "ROYG"), ("super", "ROYGC"), ("classic", "")],
)
def test_a_row_from_another_rule_set_is_refused_by_name_and_costs_nothing(rules, pegs):
    table, match = race(rules), Table.started(mode="match", rules=rules)
    for refused in (
        refusal(table, "host", "guess", board=1, number=1, pegs=row(pegs)),
        refusal(table, "guest", "reveal", board=1, pegs=row(pegs), salt=SALT),
        refusal(match, "host", "lock", board=1, pegs=row(pegs)),
    ):
        assert refused.code == "invalid_pegs"
        assert f"under {rules} rules" in refused.detail


@pytest.mark.parametrize(("rules", "locked"), [("kids", "ROU"), ("super", "ROYGC"), ("bulls", "RROY")])
def test_revealing_a_forbidden_code_that_was_locked_is_a_lie(rules, locked):
    table = Table.device_race(locked, CODES[rules][1], rules=rules)
    table.reveal(1)
    assert faults(table) == ["illegal_code"]


@pytest.mark.parametrize(
    ("rules", "black", "white", "error"),
    [
        ("kids", 4, 0, ("/black", "too_large")),
        ("kids", 2, 2, ("", "mismatch")),
        ("classic", 0, 5, ("/white", "too_large")),
        ("classic", 3, 2, ("", "mismatch")),
        ("super", 3, 3, ("", "mismatch")),
    ],
)
def test_an_answer_with_more_keys_than_holes_is_malformed_and_no_fault(rules, black, white, error):
    table = race(rules)
    table.ask(1, CODES[rules][1])
    refused = refusal(table, "guest", "answer", board=1, number=1, black=black, white=white)
    assert (refused.code, [(e.pointer, e.code) for e in refused.errors]) == ("invalid_request", [error])
    assert f"{rules} rules" in refused.detail


@pytest.mark.parametrize(("rules", "claim"), [("kids", (2, 1)), ("super", (4, 1))])
def test_an_answer_that_no_code_gives_is_caught_at_once(rules, claim):
    table = race(rules)
    table.ask(1, CODES[rules][1])
    table.answer(1, claim)
    assert faults(table) == ["impossible_answer"]


def test_a_code_is_cracked_by_a_black_key_for_each_hole():
    five, three = race("super"), race("kids")
    five.guess(1, "UNRRR")
    assert (five.board(1).guesses[0].black, five.board(1).cracked) == (4, False)
    five.guess(1, "UNRRO")
    three.guess(1, "RRB")
    assert [five.board(1).cracked, three.board(1).cracked] == [True, True]


@pytest.mark.parametrize(
    ("forged", "reason"),
    [
        ({"pegs": row("UNRR")}, "a row has 5 pegs under super rules"),
        ({"pegs": row("UNRRC")}, "the rules forbid these pegs"),
        ({"black": 5, "white": 1}, "that is not an answer"),
    ],
)
def test_the_verifier_holds_a_transcript_to_its_own_rule_set(forged, reason):
    table = Table.started(rules="super")
    table.guess(1, "UNRRR")
    transcript = table.transcript()
    assert discrepancy(transcript) is None
    transcript["events"][-1] |= forged
    assert reason in discrepancy(transcript)
