"""Who won. Every ending of a game goes through `judge`."""

from dataclasses import replace
from enum import IntEnum

from mastermind.room.owed import reveal_is_due
from mastermind.room.state import THIRD_EDITION, Board, FaultKind, Reason, Scores, Seat, State, Verdict, other


class Conduct(IntEnum):
    CLEAN = 0
    GAVE_UP = 1
    UNPROVEN = 2
    LIED = 3


_LESSER_FAULTS: dict[FaultKind, tuple[Conduct, Reason]] = {
    "no_reveal": (Conduct.UNPROVEN, "no_reveal"),
    "resigned": (Conduct.GAVE_UP, "resigned"),
    "timeout": (Conduct.GAVE_UP, "timeout"),
}


def is_lie(kind: FaultKind) -> bool:
    return kind not in _LESSER_FAULTS


def conduct(state: State, seat: Seat) -> Conduct:
    kinds = [fault.kind for fault in state.faults if fault.seat == seat]
    if any(map(is_lie, kinds)):
        return Conduct.LIED
    return max((_LESSER_FAULTS[kind][0] for kind in kinds), default=Conduct.CLEAN)


def board_score(board: Board, guess_limit: int) -> int | None:
    """None for a board that is still in play or was cut short."""
    if board.cracked:
        return len(board.guesses)
    return guess_limit + 1 if board.answered == guess_limit else None


def judge(state: State) -> Verdict:
    scores = Scores(_scores(state, "host"), _scores(state, "guest"))
    if aborted_by(state):
        return Verdict(None, "aborted", scores, state.faults)
    if state.faults:
        winner, reason = _by_conduct(state)
    elif state.settings.mode == "race":
        winner, reason = _by_race(state)
    else:
        winner, reason = _by_match(state, scores)
    return Verdict(winner, reason, scores, state.faults)


def aborted_by(state: State) -> list[Seat]:
    """The players who gave up a rated race before their first guess."""
    idle = [board.breaker for board in state.boards if not board.guesses] if state.may_abort else []
    return [fault.seat for fault in state.faults if fault.seat in idle]


def clocks_break_ties(state: State) -> bool:
    """With long turns, a clock measures how long a player was away, not how fast they think."""
    return state.settings.is_live or state.edition < THIRD_EDITION


def verdict_by_ruling(state: State, winner: Seat | None) -> Verdict:
    """A ruling that restores the game's original result also restores its reason."""
    first = judge(state)
    restores = state.edition >= THIRD_EDITION and not changes_result(first, winner)
    return first if restores else replace(first, winner=winner, reason="ruling")


def certain_winner(state: State) -> Seat | None:
    """Who wins whatever becomes of the reveals still to come. None in play, and after the verdict.

    A reveal can only harm the player who makes it, so the leader is safe once they have none left to make.
    """
    if state.status != "revealing":
        return None
    leader = judge(state).winner
    at_risk = any(board.maker == leader and reveal_is_due(state, board) for board in state.boards)
    return None if at_risk else leader


def changes_result(verdict: Verdict, winner: Seat | None) -> bool:
    """Whether a ruling for this winner, or for none, differs from the verdict. A void game is no draw."""
    return winner != verdict.winner or verdict.reason == "draw"


def _scores(state: State, seat: Seat) -> tuple[int, ...]:
    scores = (board_score(b, state.settings.guess_limit) for b in state.boards if b.breaker == seat)
    return tuple(score for score in scores if score is not None)


def _by_conduct(state: State) -> tuple[Seat | None, Reason]:
    winner = _lower([conduct(state, "host")], [conduct(state, "guest")])
    if winner is None:
        return None, "void"
    if conduct(state, other(winner)) == Conduct.LIED:
        return winner, "cheating"
    first = next(fault for fault in state.faults if fault.seat != winner)
    return winner, _LESSER_FAULTS[first.kind][1]


def _by_race(state: State) -> tuple[Seat | None, Reason]:
    host, guest = state.boards
    if not (host.cracked or guest.cracked):
        return None, "draw"
    if winner := _lower([not host.cracked, len(host.guesses)], [not guest.cracked, len(guest.guesses)]):
        return winner, "fewer_guesses"
    winner = _lower([host.clock_ms], [guest.clock_ms]) if clocks_break_ties(state) else None
    return winner, "faster" if winner else "draw"


def _by_match(state: State, scores: Scores) -> tuple[Seat | None, Reason]:
    if state.settings.scoring == "total":
        winner = _lower([sum(scores.host)], [sum(scores.guest)])
    else:
        winner = _lower(sorted(scores.host), sorted(scores.guest))
    return winner, "lower_score" if winner else "draw"


def _lower(host: list[int], guest: list[int]) -> Seat | None:
    if host == guest:
        return None
    return "host" if host < guest else "guest"
