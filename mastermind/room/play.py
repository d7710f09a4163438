"""The four steps of a board: lock, guess, answer and reveal.

Each checks, in this order, that the step is the sender's, whether it repeats one already made, and that it is
owed. The sender comes first because the check for a repeat compares pegs, so the breaker could otherwise test
codes by sending `lock` or `reveal`.
"""

from math import ceil
from statistics import median

from mastermind.boards import is_repeat, require_next
from mastermind.fingerprint import fingerprint
from mastermind.instants import SECOND
from mastermind.pegs import Answer
from mastermind.refusal import Refusal, invalid_field, invalid_request
from mastermind.room import commands, events
from mastermind.room.audit import audit_answer, audit_reveal
from mastermind.room.draft import Draft
from mastermind.room.keeper import answer_on_server, answered, lock_on_server
from mastermind.room.owed import is_servers_step, missed_reveal
from mastermind.room.state import IN_PLAY, Board, Fault, Guess, KeptCode, Owed, State, Step
from mastermind.rule_sets import RuleSet

MAX_CREDIT_MS = 1000
ROUND_TRIPS_COUNTED = 5


def lock(draft: Draft, command: commands.Lock) -> None:
    board = _own_board(draft, command.board, "lock")
    settings = draft.state.settings
    if settings.keeper == "device" and command.fingerprint is None:
        raise invalid_field(
            "fingerprint", "missing", "your device keeps this code, so send its fingerprint, not pegs"
        )
    if settings.keeper == "server" and command.fingerprint:
        raise invalid_field(
            "pegs", "missing", "the server keeps this code, so send its pegs, not a fingerprint"
        )
    if command.pegs is not None:
        settings.rule_set.require_legal(command.pegs)
    if not (command.pegs and command.salt):
        return _lock(draft, board, command)
    if fingerprint(draft.state.id, board.board, command.pegs, command.salt) != command.fingerprint:
        raise invalid_field("fingerprint", "mismatch", "it is not that of these pegs and this salt")
    _lock(draft, board, commands.Lock(board=board.board, fingerprint=command.fingerprint))
    return reveal(draft, commands.Reveal(board=board.board, pegs=command.pegs, salt=command.salt))


def _lock(draft: Draft, board: Board, command: commands.Lock) -> None:
    if board.fingerprint:
        kept = draft.state.kept_code(board.board)
        same = command.fingerprint == board.fingerprint or (kept is not None and kept.pegs == command.pegs)
        return _require_repeat(same, f"Board {board.board} is locked with another code.")
    _require_owed(draft, board, "lock")
    if command.pegs:
        lock_on_server(draft, board.board, command.pegs)
    elif command.fingerprint:
        draft.emit(events.BoardLocked(board.board, command.fingerprint))
    return None


def guess(draft: Draft, command: commands.MakeGuess) -> None:
    board = _own_board(draft, command.board, "guess")
    draft.state.settings.rule_set.require_legal(command.pegs)
    if is_repeat([row.pegs for row in board.guesses], command.number, command.pegs):
        return None
    draft.require_status("playing")
    require_next(command.number, len(board.guesses) + 1)
    elapsed = draft.now - _require_owed(draft, board, "guess").since
    if elapsed < 0:
        raise Refusal(
            "too_early", f"The countdown has {-elapsed} ms to run.", retry_after=ceil(-elapsed / SECOND)
        )

    credit = lag_credit(draft.world.round_trips, elapsed)
    row = Guess(command.number, command.pegs, None, None, elapsed, credit)
    if code := draft.state.kept_code(board.board):
        return answer_on_server(draft, board, row, code)
    return draft.emit(events.GuessAsked(**vars(row), board=board.board))


def answer(draft: Draft, command: commands.GiveAnswer) -> None:
    board = _own_board(draft, command.board, "answer")
    claimed = Answer(command.black, command.white)
    _require_fits_the_holes(draft.state.settings.rule_set, claimed)
    if command.number <= board.answered:
        same = board.guesses[command.number - 1].answer == claimed
        return _require_repeat(same, f"Guess {command.number} has another answer.")
    draft.require_status("playing")
    require_next(command.number, board.answered + 1)
    _require_owed(draft, board, "answer")
    draft.emit(answered(board, board.guesses[-1], claimed))
    return draft.blame(audit_answer(draft.state, draft.state.boards[board.board - 1]))


def reveal(draft: Draft, command: commands.Reveal) -> None:
    board = _own_board(draft, command.board, "reveal")
    code = KeptCode(board.board, command.pegs, command.salt)
    _require_well_formed(draft.state, board, code)
    if recorded := _recorded_reveal(draft, board):
        return _require_repeat(recorded == code, f"Board {board.board} was revealed otherwise.")
    draft.require_status(*IN_PLAY)
    if board.fingerprint is None or missed_reveal(draft.state, board):
        raise Refusal("not_owed", f"Board {board.board} is not locked, or its reveal was missed.")

    if faults := audit_reveal(draft.state, board, code.pegs, code.salt):
        draft.emit(events.BoardRevealed(board.board, code.pegs, code.salt))
        return draft.blame(faults)
    draft.keep(code)
    if board.status == "open" and board.waiting_guess:
        answer_on_server(draft, board, board.waiting_guess, code)
    return None


def resign(draft: Draft, _: commands.Resign) -> None:
    seat = draft.require_seat()
    draft.require_status("playing", "revealing", "finished")
    if draft.state.status == "playing":
        draft.blame((Fault(seat, "resigned"),))


def lag_credit(round_trips: tuple[int, ...], elapsed: int) -> int:
    """The milliseconds taken off a guess's time to allow for the player's network delay."""
    return min(int(median(round_trips)), MAX_CREDIT_MS, elapsed) if round_trips else 0


def _own_board(draft: Draft, number: int, step: Step) -> Board:
    seat, state = draft.require_seat(), draft.state
    draft.require_status("playing", "revealing", "finished")
    if number > len(state.boards):
        raise invalid_field("board", "too_large", f"this game has boards 1 to {len(state.boards)}")
    board = state.boards[number - 1]
    if seat != (board.breaker if step == "guess" else board.maker):
        raise Refusal("not_owed", f"On board {number}, {step} is the other player's step.")
    if is_servers_step(state.settings, step):
        raise Refusal("not_owed", f"The server keeps this code, so {step} is its step.")
    return board


def _require_fits_the_holes(rule_set: RuleSet, claimed: Answer) -> None:
    too_many = f"more than the {rule_set.holes} holes of {rule_set.name} rules"
    for field, count in (("black", claimed.black), ("white", claimed.white)):
        if count > rule_set.holes:
            raise invalid_field(field, "too_large", f"{count} is {too_many}")
    if claimed.black + claimed.white > rule_set.holes:
        raise invalid_request("mismatch", f"black and white add up to {too_many}")


def _require_well_formed(state: State, board: Board, code: KeptCode) -> None:
    """Refuses a row of the wrong length, or in another rule set's colours, as a slip.

    But such colours are let through if they are what was locked, since they then prove a lie.
    """
    rule_set = state.settings.rule_set
    if reason := rule_set.why_foreign(code.pegs):
        was_locked = fingerprint(state.id, board.board, code.pegs, code.salt) == board.fingerprint
        if len(code.pegs) != rule_set.holes or not was_locked:
            raise Refusal("invalid_pegs", reason)


def _recorded_reveal(draft: Draft, board: Board) -> KeptCode | None:
    if board.secret and board.salt:
        return KeptCode(board.board, board.secret, board.salt)
    return draft.state.kept_code(board.board)


def _require_repeat(same: bool, otherwise: str) -> None:
    if not same:
        raise Refusal("conflict", otherwise)


def _require_owed(draft: Draft, board: Board, step: Step) -> Owed:
    draft.require_status("playing")
    if owed := draft.state.owed_on(board.board, step):
        return owed
    raise Refusal("not_owed", f"No {step} is owed on board {board.board} now; see the room's `owed`.")
