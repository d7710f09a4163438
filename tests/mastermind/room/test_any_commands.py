"""The machine's invariants, under commands that are owed, stale, misplaced or plain wrong."""

import json
from collections import defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from mastermind.fingerprint import fingerprint
from mastermind.outages import Outage
from mastermind.pegs import score
from mastermind.room import machine
from mastermind.room.events import EVENT_FORMAT
from mastermind.room.state import IN_PLAY, STATE_FORMAT
from rooms.projection import RoomView, Roster, SentEvent, Viewer, show_event, show_room
from tests.support.replay import game_part, replay
from tests.support.rows import SALT, all_codes
from tests.support.table import ROOM_ID, Table, discrepancy

ROOM, EVENTS = TypeAdapter(RoomView), TypeAdapter(list[SentEvent])
NAMES = defaultdict(lambda: "Somebody")
PLAYERS = ("host", "guest", "third")
ROOM_SETTINGS = st.fixed_dictionaries(
    {
        "mode": st.sampled_from(["race", "match"]),
        "keeper": st.sampled_from(["server", "device"]),
        "rules": st.sampled_from(["distinct", "classic", "advanced"]),
        "turn_seconds": st.sampled_from([5, 300]),
        "countdown_seconds": st.sampled_from([0, 1]),
        "rounds": st.integers(1, 2),
    }
)


def step_body(table, chance, step, board, number):
    codes = all_codes(table.state.settings.rules)
    kept = table.state.kept_code(board)
    secret = table.codes.setdefault(board, kept.pegs if kept else chance.choice(codes))
    if step == "lock":
        device = table.state.settings.keeper == "device"
        return {"fingerprint": fingerprint(ROOM_ID, board, secret, SALT)} if device else {"pegs": secret}
    if step == "reveal":
        return {"pegs": secret, "salt": SALT}
    if step == "guess":
        return {"number": number, "pegs": secret if chance.random() < 0.3 else chance.choice(codes)}
    asked = table.board(board).waiting_guess if board <= len(table.state.boards) else None
    answer = score(secret, asked.pegs if asked and chance.random() < 0.9 else chance.choice(codes))
    return {"number": number, "black": answer.black, "white": answer.white}


def any_command(table, chance):
    roll, state = chance.random(), table.state
    if roll < 0.7 and state.owed:
        owed = chance.choice(state.owed)
        body = step_body(table, chance, owed.step, owed.board, owed.number)
        return state.players[owed.seat].id, owed.step, body | {"board": owed.board}
    if roll < 0.7 and state.status == "lobby":
        return chance.choice(PLAYERS), chance.choice(["join", "start"]), {}
    if roll < 0.95:
        step, board = chance.choice(["lock", "guess", "answer", "reveal"]), chance.randint(1, 3)
        return (
            chance.choice(PLAYERS),
            step,
            step_body(table, chance, step, board, chance.randint(1, 3)) | {"board": board},
        )
    name = chance.choice(["join", "leave", "kick", "start", "resign", "rematch", "dispute"])
    return chance.choice(PLAYERS), name, {"reason": "Look"} if name == "dispute" else {}


def seen_by(table, player):
    room = show_room("BCDFGH", table.state, Roster(NAMES, frozenset()), Viewer(player, ""), table.now)
    return ROOM.dump_python(room, mode="json")


def check_secrets(table, events):
    state = table.state
    for board in state.boards:
        ended = state.status != "playing" if state.settings.mode == "race" else board.status == "ended"
        if ended:
            continue
        assert not any(e["type"] == "board.revealed" and e["board"] == board.board for e in events)
        for player in PLAYERS:
            room = seen_by(table, player)
            sent_pegs = (state.settings.mode, state.settings.keeper, room["you"]) == (
                "match",
                "server",
                board.maker,
            )
            assert room["boards"][board.board - 1]["secret"] is None or sent_pegs
            assert room["boards"][board.board - 1]["salt"] is None
            if state.settings.keeper == "server" and (kept := state.kept_code(board.board)):
                assert kept.salt not in json.dumps([room, events])


@settings(max_examples=80)
@given(ROOM_SETTINGS, st.randoms(use_true_random=True))
def test_invariants(room_settings, chance):
    table = Table(seed=chance.random(), **room_settings)
    for _ in range(60):
        pause = (
            chance.choice([0, 0, 0.001, 0.4, 0.9]) if chance.random() < 0.97 else chance.choice([5, 61, 300])
        )
        if pause and chance.random() < 0.05:
            moments = range(table.now - 1000, table.now + round(pause * 1000) + 1000)
            table.wait(pause, tuple(Outage(*sorted(chance.sample(moments, 2))) for _ in range(2)))
        else:
            table.now += round(pause * 1000)
        player, name, body = any_command(table, chance)
        untouched = machine.advance(table.state, table.world()).state
        if table.attempt(player, name, **body):
            assert table.state == untouched
        elif name != "kick":
            once = table.state
            assert table.attempt(player, name, **body) is None
            assert table.state == once

        state = table.state
        events = EVENTS.dump_python([show_event(event, NAMES) for event in table.events], mode="json")
        assert [event["seq"] for event in events] == list(range(1, state.seq + 1))
        assert game_part(replay(events)) == game_part(seen_by(table, "nobody"))
        assert bool(state.owed) == (state.status in IN_PLAY)
        assert all(owed.deadline > table.now for owed in state.owed)
        assert STATE_FORMAT.load(STATE_FORMAT.dump(state)) == state
        check_secrets(table, events)
    assert [EVENT_FORMAT.load(EVENT_FORMAT.dump(event)) for event in table.events] == table.events
    assert discrepancy(table.transcript()) is None
