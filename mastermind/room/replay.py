"""What each event does to a room. The server and the verifier both get their state this way."""

from dataclasses import replace
from typing import Any, assert_never

from mastermind.room import events
from mastermind.room.events import Event
from mastermind.room.owed import after_fault, after_outage, reschedule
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
        case events.RoomCreated():
            return {"settings": event.settings}
        case events.SettingsChanged():
            return {"settings": event.settings, "setting_changes": state.setting_changes + 1}
        case events.PlayersChanged():
            seated = event.players.guest is not None
            return {"players": event.players, "guests_seated": state.guests_seated + seated}
        case events.GameStarted():
            boards = tuple(Board(plan.board, plan.breaker) for plan in event.boards)
            return {
                "status": "playing",
                "boards": boards,
                "edition": event.edition,
                "may_abort": bool(event.rated),
            }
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
            owed = after_outage(state, event.down_from, event.down_until, at)
            return {"owed": owed, "resumed_at": event.down_until}
        case events.FaultFound():
            return {"faults": (*state.faults, event.fault), "owed": after_fault(state, event.fault.seat, at)}
        case events.GameFinished():
            return {"status": "finished", "verdict": event.verdict, "finished_at": at}
        case events.VerdictAmended():
            return {"verdict": event.verdict}
        case events.DisputeChanged():
            return {"dispute": event.dispute}
        case events.RematchChanged():
            offered = len(event.rematch.offered) == 1
            return {"rematch": event.rematch, "rematch_offers": state.rematch_offers + offered}
        case events.RoomClosed():
            return {"status": "closed"}
        case _:
            assert_never(event)


def _board(state: State, number: int, **changes: Any) -> dict[str, Any]:
    return {"boards": tuple(replace(b, **changes) if b.board == number else b for b in state.boards)}
