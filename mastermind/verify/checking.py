"""Replays a transcript, checking each event against the ones before it."""

from dataclasses import dataclass, replace
from typing import Any

from mastermind.room import events
from mastermind.room.consequences import next_consequence
from mastermind.room.events import EVENT_SHAPE, Event
from mastermind.room.owed import is_servers_step, overdue
from mastermind.room.replay import evolve
from mastermind.room.state import Fault, Owed, State
from mastermind.verify.causes import Discrepancy, check_cause, faults_proven_by, require
from mastermind.verify.reading import SavedGame


@dataclass(frozen=True)
class Finding:
    state: State | None  # As far as the events could be trusted.
    discrepancy: str | None


def check(transcript: SavedGame) -> Finding:
    first = transcript.events[0]
    if not isinstance(first, events.RoomCreated):
        return Finding(None, f"It starts with {first.type}, not room.created. Fetch the events after 0.")
    replay = _Replay(State(first.room, first.settings))
    place = ""
    try:
        for event in transcript.events:
            place = f"Event {event.seq} ({event.type})"
            replay.take(event)
        place = "At the end"
        replay.end_of_command()
        require(transcript.seq == replay.state.seq, f"seq is {transcript.seq}, not {replay.state.seq}")
    except Discrepancy as discrepancy:
        return Finding(replay.state, f"{place}: {discrepancy}.")
    return Finding(replay.state, None)


class _Replay:
    def __init__(self, state: State) -> None:
        self.state = state
        self._faults: list[Fault] = []  # Proven faults, whose events must come next.
        # False from when time moves on until its `play.resumed` events, which move deadlines, are replayed.
        self._deadlines_judged = True
        self._claimed_owed: list[tuple[int, tuple[Owed, ...]]] = []

    def take(self, event: Event) -> None:
        state = self.state
        require(event.seq == state.seq + 1, f"event {state.seq + 1} should come here")
        require(event.at >= state.changed_at, "it is dated before the event that it follows")
        if event.at > state.changed_at:
            self.end_of_command()
            self._deadlines_judged = False
        if isinstance(event, events.PlayResumed):
            self._deadlines_judged = False
        else:
            self._judge_deadlines(event.at)

        if expected := self._expected(event):
            _require_same(replace(event, seq=0, at=0, owed=()), expected)
            del self._faults[:1]
        else:
            check_cause(state, event)
        after = evolve(state, event, event.at)
        self._faults += faults_proven_by(state, after, event)
        self.state = after

        # An event carries what is owed at the end of its command, which may be a few events on.
        self._claimed_owed.append((event.seq, event.owed))
        self._claimed_owed = [claim for claim in self._claimed_owed if claim[1] != after.owed]

    def end_of_command(self) -> None:
        self._judge_deadlines(self.state.changed_at)
        if expected := self._expected(None):
            raise Discrepancy(f"{expected.type} is missing after event {self.state.seq}")
        for owed in self.state.owed:
            require(
                not is_servers_step(self.state.settings, owed.step),
                f"the server's {owed.step} of board {owed.board} is missing",
            )
        if self._claimed_owed:
            raise Discrepancy(f"`owed` in event {self._claimed_owed[0][0]} does not follow from the game")

    def _judge_deadlines(self, now: int) -> None:
        if not self._deadlines_judged:
            self._faults += overdue(self.state, now)
            self._deadlines_judged = True

    def _expected(self, actual: Event | None) -> Event | None:
        if self._faults:
            return events.FaultFound(self._faults[0])
        expected = next_consequence(self.state, self.state.changed_at)
        # A code revealed early is published before the verdict even where no reveal is owed.
        unowed_reveal = isinstance(actual, events.BoardRevealed) and isinstance(expected, events.GameFinished)
        return None if unowed_reveal else expected


def _require_same(actual: Event, expected: Event) -> None:
    require(actual.type == expected.type, f"the rules call for {expected.type} here")
    if actual != expected:
        shown = (EVENT_SHAPE.dump_python(event, mode="json") for event in (actual, expected))
        raise Discrepancy(_first_difference("", *shown))


def _first_difference(path: str, actual: Any, expected: Any) -> str:
    if isinstance(actual, dict) and isinstance(expected, dict):
        key = next(key for key in expected if actual[key] != expected[key])
        return _first_difference(f"{path}.{key}", actual[key], expected[key])
    return f"{path[1:]} is {actual}, but the rules give {expected}"
