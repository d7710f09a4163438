"""The steps that a game is waiting for, and their deadlines, under each edition of the rules."""

from collections.abc import Iterator
from dataclasses import replace

from mastermind.instants import DAY, SECOND
from mastermind.room.state import FIRST_EDITION, IN_PLAY, Board, Fault, Owed, Seat, Settings, State, Step

LOBBY_LIFE = DAY
SHORT_REVEAL = 60 * SECOND
FIRST_RATED_GUESS = 20 * SECOND  # Short, since missing it only aborts the game, and the opponent is waiting.
TIME_TO_RECONNECT = 60 * SECOND


def reschedule(state: State, now: int) -> tuple[Owed, ...]:
    """What is owed now. A step that was owed already keeps its times."""
    if state.status not in IN_PLAY:
        return ()
    return tuple(_timed(state, board, step, now) for board, step in _steps(state))


def after_outage(state: State, down_from: int, down_until: int, now: int) -> tuple[Owed, ...]:
    """What is owed once the time lost is given back.

    Each `since` moves on by it too, so that a guess's elapsed time is always now - since.
    """

    def moved(owed: Owed) -> Owed:
        lost = max(0, down_until - max(down_from, owed.since))
        since = owed.since + lost
        if state.edition == FIRST_EDITION:
            return replace(
                owed, since=since, deadline=_deadline(state, owed.seat, owed.step, max(now, since))
            )
        if owed.deadline <= down_from:
            return owed  # It was missed before the outage began.
        return replace(owed, since=since, deadline=max(owed.deadline + lost, down_until + TIME_TO_RECONNECT))

    return tuple(map(moved, state.owed))


def after_fault(state: State, seat: Seat, now: int) -> tuple[Owed, ...]:
    """What is owed once a seat has a fault: it has `SHORT_REVEAL` at most for any reveal that it owes."""
    latest = _allow_reconnecting(state, now + _short_reveal(state.settings))
    return tuple(
        replace(owed, deadline=min(owed.deadline, latest))
        if (owed.seat, owed.step) == (seat, "reveal")
        else owed
        for owed in state.owed
    )


def is_servers_step(settings: Settings, step: Step) -> bool:
    """The server takes these at once, so none is ever left owed."""
    by_players = ("guess", "lock") if settings.mode == "match" else ("guess",)
    return settings.keeper == "server" and step not in by_players


def missed_steps(state: State, now: int) -> list[Owed]:
    """The late steps that count against a player: the same ones, however late they are noticed.

    In play only the first deadline counts, since it ends play. Afterwards each reveal stands alone.
    """
    late = sorted(_late(state, now), key=lambda owed: owed.deadline)
    return [owed for owed in late if owed.deadline == late[0].deadline or state.status == "revealing"]


def overdue(state: State, now: int) -> tuple[Fault, ...]:
    return tuple(
        Fault(owed.seat, "no_reveal" if owed.step == "reveal" else "timeout", owed.board, owed.number)
        for owed in missed_steps(state, now)
    )


def reveal_is_due(state: State, board: Board) -> bool:
    """Whether the board's code, if the server has it, is to be published."""
    if board.fingerprint is None or board.secret is not None or missed_reveal(state, board):
        return False
    return state.status == "revealing" or (state.settings.mode == "match" and board.status == "ended")


def missed_reveal(state: State, board: Board) -> bool:
    return any(fault.kind == "no_reveal" and fault.board == board.board for fault in state.faults)


def _late(state: State, now: int) -> list[Owed]:
    # A bot is never late: any delay is the server's fault.
    return [owed for owed in state.owed if owed.deadline <= now and not state.players.is_bot(owed.seat)]


def _steps(state: State) -> Iterator[tuple[Board, Step]]:
    for board in state.boards:
        if reveal_is_due(state, board) and (board.answered or state.settings.keeper == "server"):
            yield board, "reveal"
        elif state.status == "playing" and board.status == "waiting":
            yield board, "lock"
        elif board.status == "open":
            yield board, "answer" if board.waiting_guess else "guess"
        if state.settings.mode == "match" and board.secret is None:
            return


def _timed(state: State, board: Board, step: Step, now: int) -> Owed:
    number = board.answered + 1 if step in ("guess", "answer") else None
    if (known := state.owed_on(board.board, step)) and known.number == number:
        return known
    since = max(now, board.opens_at or now) if step == "guess" else now
    seat = board.breaker if step == "guess" else board.maker
    if state.may_abort and (step, number) == ("guess", 1):
        deadline = _allow_reconnecting(state, since + FIRST_RATED_GUESS)
    else:
        deadline = _deadline(state, seat, step, since)
    return Owed(seat, board.board, step, number, since, deadline)


def _deadline(state: State, seat: Seat, step: Step, since: int) -> int:
    short = step == "reveal" and (
        state.edition == FIRST_EDITION or any(fault.seat == seat for fault in state.faults)
    )
    allowed = _short_reveal(state.settings) if short else state.settings.turn_seconds * SECOND
    return _allow_reconnecting(state, since + allowed)


def _short_reveal(settings: Settings) -> int:
    return min(settings.turn_seconds * SECOND, SHORT_REVEAL)


def _allow_reconnecting(state: State, deadline: int) -> int:
    # Else the first player back from an outage could start a short turn that the other cannot yet see.
    if state.edition == FIRST_EDITION or state.resumed_at is None:
        return deadline
    return max(deadline, state.resumed_at + TIME_TO_RECONNECT)
