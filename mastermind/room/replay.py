"""What each event does to a room. The server and the verifier both get their state this way."""

from dataclasses import replace
from typing import Any, assert_never

from mastermind.room import events
from mastermind.room.events import Event
from mastermind.room.owed import after_outage, reschedule
from mastermind.room.state import Board, Guess, State


def evolve(state: State, event: Event, at: int) -> State:
    state = replace(state, seq=state.seq + 1, changed_at=at, **_changes(state, event, at))
    return replace(state, owed=reschedule(state, at))


def _changes(state: State, event: Event, at: int) -> dict[str, Any]:  # noqa: C901 (a flat table)
    match event:
        case events.GuessAsked() | events.GuessAnswered():
            row = Guess(event.number, event.pegs, event.black, event.white, event.elapsed_ms, event.credit_ms)
            earlier = state.boards[event.board - 1].guesses[: event.number - 1]
            return _board(state, event.board, guesses=(*earlier, row))
        case events.RoomCreated() | events.SettingsChanged():
            return {"settings": event.settings}
        case events.PlayersChanged():
            return {"players": event.players}
        case events.GameStarted():
            return {"status": "playing", "boards": tuple(Board(b.board, b.breaker) for b in event.boards)}
        case events.BoardLocked():
            return _board(state, event.board, status="locked", fingerprint=event.fingerprint)
        case events.BoardOpened():
            return _board(state, event.board, status="open", opens_at=event.opens_at)
        case events.BoardEnded():
            return _board(state, event.board, status="ended")
        case events.BoardRevealed():
            return _board(state, event.board, secret=event.secret, salt=event.salt)
        case events.PlayEnded():
            return {"status": "revealing"}
        case events.PlayResumed():
            return {"owed": after_outage(state, event.down_from, event.down_until, at)}
        case events.FaultFound():
            return {"faults": (*state.faults, event.fault)}
        case events.GameFinished():
            return {"status": "finished", "verdict": event.verdict, "finished_at": at}
        case events.VerdictAmended():
            return {"verdict": event.verdict}
        case events.DisputeChanged():
            return {"dispute": event.dispute}
        case events.RematchChanged():
            return {"rematch": event.rematch}
        case events.RoomClosed():
            return {"status": "closed"}
        case _:
            assert_never(event)


def _board(state: State, number: int, **changes: Any) -> dict[str, Any]:
    return {"boards": tuple(replace(b, **changes) if b.board == number else b for b in state.boards)}
