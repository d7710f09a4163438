"""Checks that an event was allowed, when a player, staff or an outage caused it and the rules did not."""

from dataclasses import asdict, replace

from mastermind.inputs import read_body
from mastermind.pegs import Pegs
from mastermind.refusal import Refusal
from mastermind.room import events
from mastermind.room.audit import audit_answer, audit_reveal
from mastermind.room.commands import Configure
from mastermind.room.consequences import plan_boards
from mastermind.room.events import Event
from mastermind.room.keeper import answered
from mastermind.room.owed import missed_reveal, reveal_is_due
from mastermind.room.play import MAX_CREDIT_MS
from mastermind.room.state import FIRST_EDITION, IN_PLAY, THIRD_EDITION, Board, Dispute, Fault, State
from mastermind.room.verdict import changes_result, verdict_by_ruling


class Discrepancy(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Discrepancy(otherwise)


def check_cause(state: State, event: Event) -> None:
    match event:
        case events.RoomCreated() | events.SettingsChanged():
            _check_settings(state, event)
        case events.PlayersChanged() | events.RoomClosed() | events.GameStarted():
            _check_lobby(state, event)
        case events.BoardLocked():
            require(state.owed_on(event.board, "lock"), f"no lock is owed on board {event.board}")
        case events.GuessAsked() | events.GuessAnswered():
            _check_guess(state, event)
        case events.BoardRevealed():
            _check_reveal(state, event)
        case events.FaultFound():
            resigned = state.status == "playing" and event.fault == Fault(event.fault.seat, "resigned")
            require(resigned, f"nothing shows the {event.fault.seat}'s {event.fault.kind}")
        case events.PlayResumed():
            _check_outage(state, event)
        case events.VerdictAmended() | events.DisputeChanged() | events.RematchChanged():
            _check_aftermath(state, event)
        case _:
            raise Discrepancy("nothing before it calls for this")


def faults_proven_by(before: State, after: State, event: Event) -> tuple[Fault, ...]:
    if isinstance(event, events.GuessAnswered):
        faults = audit_answer(after, after.boards[event.board - 1])
    elif isinstance(event, events.BoardRevealed):
        board = before.boards[event.board - 1]
        faults = audit_reveal(before, board, event.secret, event.salt)
        require(faults or reveal_is_due(before, board), f"board {event.board} is revealed before its time")
    else:
        return ()
    if faults and before.settings.keeper == "server":
        raise Discrepancy(f"on the server's own board {event.board}, {describe_lie(faults[0])}")
    return faults


def describe_lie(fault: Fault) -> str:
    if fault.claimed and fault.actual:
        claimed, actual = (f"{answer.black},{answer.white}" for answer in (fault.claimed, fault.actual))
        return f"guess {fault.number} has the answer {claimed}, but the code gives {actual}"
    if fault.kind == "impossible_answer":
        return f"no legal code fits the answers up to guess {fault.number}"
    if fault.kind == "illegal_code":
        return "the rules forbid the revealed code"
    return "the revealed code and salt do not match the fingerprint"


def _check_settings(state: State, event: events.RoomCreated | events.SettingsChanged) -> None:
    require(state.status == "lobby" and event.room == state.id, "it does not belong to this lobby")
    require(isinstance(event, events.RoomCreated) == (state.seq == 0), "a room is created once")
    try:
        read_body(Configure, asdict(event.settings))
    except Refusal as refusal:
        raise Discrepancy(refusal.detail) from None


def _check_lobby(state: State, event: Event) -> None:
    require(state.status == "lobby", "the room is not a lobby")
    if isinstance(event, events.GameStarted):
        require(state.players.host and state.players.guest, "a seat is empty")
        require(event.boards == plan_boards(state.settings), "the boards do not follow from the settings")
        require(state.settings.rule_set.rated or not event.rated, f"{state.settings.rules} is never rated")
        may_be_rated = state.settings.mode == "race" and event.edition >= THIRD_EDITION
        require(may_be_rated or not event.rated, "only a race, from the third edition on, starts as rated")


def _check_guess(state: State, event: events.GuessAsked | events.GuessAnswered) -> None:
    board = _board(state, event.board)
    if not board.waiting_guess:
        _check_new_guess(state, event)
    if isinstance(event, events.GuessAsked):
        require(not board.waiting_guess, "the last guess has no answer yet")
        require(state.settings.keeper == "device", "the server answers at once")
        require(event.black is None and event.white is None, "it has an answer already")
        return
    require(board.status == "open", f"board {event.board} is not open")
    answer, holes = event.answer, state.settings.rule_set.holes
    if answer is None or min(answer.black, answer.white) < 0 or answer.black + answer.white > holes:
        raise Discrepancy("that is not an answer")
    expected = answered(board, board.waiting_guess or event, answer)
    require(event.clock_ms == expected.clock_ms, f"clock_ms is {event.clock_ms}, not {expected.clock_ms}")
    require(replace(event, seq=0, at=0, owed=()) == expected, "this is not the guess that was asked")


def _check_new_guess(state: State, event: events.GuessAsked | events.GuessAnswered) -> None:
    owed = state.owed_on(event.board, "guess")
    if owed is None or owed.number != event.number:
        raise Discrepancy(f"guess {event.number} is not owed on board {event.board}")
    _check_row(state, event.pegs)
    require(not state.settings.rule_set.why_illegal(event.pegs), "the rules forbid these pegs")
    elapsed = event.at - owed.since
    require(event.elapsed_ms == elapsed, f"elapsed_ms is {event.elapsed_ms}, but the times give {elapsed}")
    require(0 <= event.credit_ms <= min(MAX_CREDIT_MS, elapsed), f"credit_ms cannot be {event.credit_ms}")


def _check_reveal(state: State, event: events.BoardRevealed) -> None:
    board = _board(state, event.board)
    _check_row(state, event.secret)
    sealed = board.fingerprint and board.secret is None and not missed_reveal(state, board)
    require(state.status in IN_PLAY and sealed, f"board {event.board} cannot be revealed now")


def _check_outage(state: State, event: events.PlayResumed) -> None:
    require(state.status in IN_PLAY, "the game is not in play")
    require(event.down_from < event.down_until <= event.at, "the outage's times are out of order")
    if state.edition != FIRST_EDITION and state.resumed_at is not None:
        require(state.resumed_at <= event.down_from, "part of this outage was given back already")


def _check_aftermath(state: State, event: Event) -> None:
    if state.verdict is None:
        raise Discrepancy("there is no verdict yet")
    is_open = state.dispute == Dispute("open")
    if isinstance(event, events.DisputeChanged):
        require(is_open != (event.dispute.status == "open"), "a dispute is opened, then ruled on")
    if isinstance(event, events.VerdictAmended):
        require(is_open, "there is no open dispute")
        ruled = verdict_by_ruling(state, event.verdict.winner)
        require(event.verdict == ruled, "a ruling changes only the winner")
        changed = changes_result(state.verdict, event.verdict.winner)
        require(changed or state.edition == FIRST_EDITION, "a ruling for the same winner leaves the verdict")


def _check_row(state: State, pegs: Pegs) -> None:
    rule_set = state.settings.rule_set
    require(len(pegs) == rule_set.holes, f"a row has {rule_set.holes} pegs under {rule_set.name} rules")


def _board(state: State, number: int) -> Board:
    require(1 <= number <= len(state.boards), f"there is no board {number}")
    return state.boards[number - 1]
