from random import Random

from core.schemas.examples import ID_STEM, ROW, START
from mastermind.room import commands, machine
from mastermind.room.draft import World
from mastermind.room.state import Occupant, Seating
from rooms.api.rooms import RoomPage, Transcript
from rooms.projection import Roster, Viewer, show_event, show_room

_HOST, _GUEST = f"{ID_STEM}1", f"{ID_STEM}2"
_NAMES = {_HOST: "Swift Otter", _GUEST: "Calm Heron"}


def replies() -> list[object]:
    chance, seating = Random(1), Seating(Occupant(_HOST), Occupant(_GUEST))
    opened = machine.open_room(
        f"{ID_STEM}4", commands.Configure().with_defaults(), seating, World(START, chance)
    )
    started = machine.apply(opened.state, _HOST, commands.Start(), World(START + 20_000, chance))
    guess = commands.MakeGuess(board=1, number=1, pegs=ROW)
    guessed = machine.apply(started.state, _HOST, guess, World(START + 28_000, chance, (42,)))
    state, viewer = guessed.state, Viewer(_HOST, "https://play.example.com")
    room = show_room("BCDFGH", state, Roster(_NAMES, frozenset()), viewer, state.changed_at)
    events = [show_event(event, _NAMES) for event in opened.events + started.events + guessed.events]
    return [room, RoomPage([room], None), Transcript(events, state.seq)]
