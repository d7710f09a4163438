"""Who won. Every ending of a game goes through `judge`."""

from enum import IntEnum

from mastermind.room.state import Board, FaultKind, Reason, Scores, Seat, State, Verdict, other


class Standing(IntEnum):
    CLEAN = 0
    GAVE_UP = 1
    UNPROVEN = 2
    LIED = 3


_LESSER_FAULTS: dict[FaultKind, tuple[Standing, Reason]] = {
    "no_reveal": (Standing.UNPROVEN, "no_reveal"),
    "resigned": (Standing.GAVE_UP, "resigned"),
    "timeout": (Standing.GAVE_UP, "timeout"),
}


def is_lie(kind: FaultKind) -> bool:
    return kind not in _LESSER_FAULTS


def standing(state: State, seat: Seat) -> Standing:
    kinds = [fault.kind for fault in state.faults if fault.seat == seat]
    if any(map(is_lie, kinds)):
        return Standing.LIED
    return max((_LESSER_FAULTS[kind][0] for kind in kinds), default=Standing.CLEAN)


def board_score(board: Board, guess_limit: int) -> int | None:
    """None for a board that is still in play or was cut short."""
    if board.cracked:
        return len(board.guesses)
    return guess_limit + 1 if board.answered == guess_limit else None


def judge(state: State) -> Verdict:
    scores = Scores(_scores(state, "host"), _scores(state, "guest"))
    if state.faults:
        winner, reason = _by_conduct(state)
    elif state.settings.mode == "race":
        winner, reason = _by_race(*state.boards)
    else:
        winner, reason = _by_match(state, scores)
    return Verdict(winner, reason, scores, state.faults)


def _scores(state: State, seat: Seat) -> tuple[int, ...]:
    scores = (board_score(b, state.settings.guess_limit) for b in state.boards if b.breaker == seat)
    return tuple(score for score in scores if score is not None)


def _by_conduct(state: State) -> tuple[Seat | None, Reason]:
    winner = _lower([standing(state, "host")], [standing(state, "guest")])
    if winner is None:
        return None, "void"
    if standing(state, other(winner)) == Standing.LIED:
        return winner, "cheating"
    first = next(fault for fault in state.faults if fault.seat != winner)
    return winner, _LESSER_FAULTS[first.kind][1]


def _by_race(host: Board, guest: Board) -> tuple[Seat | None, Reason]:
    if not (host.cracked or guest.cracked):
        return None, "draw"
    if winner := _lower([not host.cracked, len(host.guesses)], [not guest.cracked, len(guest.guesses)]):
        return winner, "fewer_guesses"
    winner = _lower([host.clock_ms], [guest.clock_ms])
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
