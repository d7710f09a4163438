"""Example bodies. Replies come from a short game played through the real rules, so they stay true."""

from functools import cache
from random import Random
from typing import Any
from uuid import UUID

from games.api.players import Credentials
from games.api.runs import GuessResult, HintResult, RunPage
from games.models import Run
from games.projection import show_run
from mastermind import solo
from mastermind.inputs import Body
from mastermind.pegs import Pegs
from mastermind.room import commands, machine
from mastermind.room.draft import World
from mastermind.room.state import Occupant, Seating
from rooms.api.rooms import RoomPage, Transcript
from rooms.projection import Roster, Viewer, show_event, show_room

_ID = "019c1551-0a40-7000-8000-00000000000"
_HOST, _GUEST = f"{_ID}1", f"{_ID}2"
_NAMES = {_HOST: "Swift Otter", _GUEST: "Calm Heron"}
_START = 1_769_884_200_000
_ROW: Pegs = ("red", "orange", "yellow", "green")
_UNUSUAL_REQUESTS: dict[type[Body], dict[str, Any]] = {
    commands.Configure: {"guess_limit": 12},
    commands.Lock: {"board": 1, "pegs": list(_ROW)},
}


def request_example(kind: type[Body], schema: dict[str, Any]) -> dict[str, Any]:
    if kind in _UNUSUAL_REQUESTS:
        return _UNUSUAL_REQUESTS[kind]
    return {name: schema["properties"][name]["examples"][0] for name in schema.get("required", ())}


@cache
def reply_examples() -> dict[type, object]:
    replies = [Credentials(UUID(_HOST), _NAMES[_HOST], "0123456789abcdef" * 4), *_solo(), *_race()]
    return {type(reply): reply for reply in replies}


def _solo() -> list[object]:
    chance = Random(1)
    played = solo.take_hint(solo.guess(solo.begin("distinct", chance), 1, 1, _ROW, chance), 1, chance)
    run = show_run(Run(id=UUID(f"{_ID}3"), state=solo.RUN_FORMAT.dump(played)))
    guess, hint = run.stages[0].guesses[0], run.stages[0].hint
    assert hint is not None
    guessed = GuessResult(guess.black, guess.white, False, run)
    return [run, RunPage([run], None), guessed, HintResult(hint.hole, hint.color, run)]


def _race() -> list[object]:
    chance, seating = Random(1), Seating(Occupant(_HOST), Occupant(_GUEST))
    opened = machine.open_room(
        f"{_ID}4", commands.Configure().with_defaults(), seating, World(_START, chance)
    )
    started = machine.apply(opened.state, _HOST, commands.Start(), World(_START + 20_000, chance))
    guess = commands.MakeGuess(board=1, number=1, pegs=_ROW)
    guessed = machine.apply(started.state, _HOST, guess, World(_START + 28_000, chance, (42,)))
    state, viewer = guessed.state, Viewer(_HOST, "https://play.example.com")
    room = show_room("BCDFGH", state, Roster(_NAMES, frozenset()), viewer, state.changed_at)
    events = [show_event(event, _NAMES) for event in opened.events + started.events + guessed.events]
    return [room, RoomPage([room], None), Transcript(events, state.seq)]
