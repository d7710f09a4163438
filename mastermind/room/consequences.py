"""The events that follow from a state with no command. Anyone can check them from public facts."""

from mastermind.instants import SECOND
from mastermind.room import events
from mastermind.room.events import BoardPlan, Event
from mastermind.room.state import Dispute, Settings, State, other
from mastermind.room.verdict import board_score, is_lie, judge


def plan_boards(settings: Settings) -> tuple[BoardPlan, ...]:
    if settings.mode == "race":
        return BoardPlan(1, "host"), BoardPlan(2, "guest")
    breakers = [settings.first_breaker, other(settings.first_breaker)] * settings.rounds
    return tuple(BoardPlan(number, breaker) for number, breaker in enumerate(breakers, start=1))


def next_consequence(state: State, now: int) -> Event | None:
    if state.status == "playing":
        return _ending(state) or _opening(state, now)
    if state.status == "revealing" and not state.owed:
        return events.GameFinished(judge(state))
    if state.status == "finished" and not state.dispute and any(is_lie(f.kind) for f in state.faults):
        return events.DisputeChanged(Dispute("open"))
    return None


def _ending(state: State) -> Event | None:
    open_boards = [board for board in state.boards if board.status == "open"]
    spent = [board for board in open_boards if board_score(board, state.settings.guess_limit)]
    over = bool(state.faults) or _race_is_decided(state) or all(b.status == "ended" for b in state.boards)
    if ending := spent or (open_boards if over else []):
        return events.BoardEnded(ending[0].board, ending[0].cracked)
    return events.PlayEnded() if over else None


def _race_is_decided(state: State) -> bool:
    if state.settings.mode != "race":
        return False
    first, second = state.boards
    return any(
        ahead.cracked and behind.answered >= ahead.answered
        for ahead, behind in ((first, second), (second, first))
    )


def _opening(state: State, now: int) -> Event | None:
    locked = next((board for board in state.boards if board.status == "locked"), None)
    if locked is None:
        return None
    if state.settings.mode == "match":
        return events.BoardOpened(locked.board, now)
    if any(board.status == "waiting" for board in state.boards):
        return None
    return events.BoardOpened(locked.board, now + state.settings.countdown_seconds * SECOND)
