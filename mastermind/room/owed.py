"""The steps that a game is waiting for, and their deadlines."""

from collections.abc import Iterator
from dataclasses import replace

from mastermind.instants import DAY, SECOND
from mastermind.room.state import IN_PLAY, Board, Fault, Owed, Settings, State, Step

LOBBY_LIFE = DAY
MAX_REVEAL_SECONDS = 60


def reschedule(state: State, now: int) -> tuple[Owed, ...]:
    """What is owed now. A step that was owed already keeps its times."""
    if state.status not in IN_PLAY:
        return ()
    return tuple(_timed(state, board, step, now) for board, step in _steps(state))


def after_outage(state: State, down_from: int, down_until: int, now: int) -> tuple[Owed, ...]:
    """Moves each `since` on by the time lost, so that a guess's elapsed time is always now - since."""
    return tuple(
        replace(
            owed,
            since=(since := owed.since + max(0, down_until - max(down_from, owed.since))),
            deadline=max(now, since) + allowance(state.settings, owed.step),
        )
        for owed in state.owed
    )


def is_servers_step(settings: Settings, step: Step) -> bool:
    """The server takes these at once, so none is ever left owed."""
    by_players = ("guess", "lock") if settings.mode == "match" else ("guess",)
    return settings.keeper == "server" and step not in by_players


def allowance(settings: Settings, step: Step) -> int:
    seconds = min(settings.turn_seconds, MAX_REVEAL_SECONDS) if step == "reveal" else settings.turn_seconds
    return seconds * SECOND


def first_missed_deadline(state: State, now: int) -> int | None:
    return min((owed.deadline for owed in _late(state, now)), default=None)


def overdue(state: State, now: int) -> tuple[Fault, ...]:
    """Faults for the first deadline missed, however late it is noticed."""
    first = first_missed_deadline(state, now)
    return tuple(
        Fault(owed.seat, "no_reveal" if owed.step == "reveal" else "timeout", owed.board, owed.number)
        for owed in _late(state, now)
        if owed.deadline == first
    )


def reveal_is_due(state: State, board: Board) -> bool:
    """Whether the board's code, if the server has it, is to be published."""
    if board.fingerprint is None or board.secret is not None or missed_reveal(state, board):
        return False
    return state.status == "revealing" or (state.settings.mode == "match" and board.status == "ended")


def missed_reveal(state: State, board: Board) -> bool:
    return any(fault.kind == "no_reveal" and fault.board == board.board for fault in state.faults)


def _late(state: State, now: int) -> list[Owed]:
    # A bot's delay is the server's own.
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
    return Owed(seat, board.board, step, number, since, since + allowance(state.settings, step))
