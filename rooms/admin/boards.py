"""A board with its evidence: each answer beside the true one, and the check of its fingerprint."""

from collections.abc import Iterator
from dataclasses import dataclass

from mastermind.fingerprint import fingerprint
from mastermind.pegs import Answer, Clue
from mastermind.room.state import Board, Guess, State
from mastermind.room.verdict import board_score
from rooms.admin import sentences


@dataclass(frozen=True)
class Row:
    guess: Guess
    codes_left: int | None  # How many legal codes fit the answers so far, as they were given.
    truth: Answer | None  # Set only where the given answer was false.
    impossible: bool


@dataclass(frozen=True)
class DrawnBoard:
    board: Board
    breaker: str
    keeper: str
    result: str
    rows: list[Row]
    revealed_fingerprint: str | None  # Worked out afresh from the revealed code and salt.
    faults: set[str]


def draw_board(state: State, board: Board, names: sentences.Names) -> DrawnBoard:
    by_server = state.settings.keeper == "server"
    revealed = board.secret and board.salt and fingerprint(state.id, board.board, board.secret, board.salt)
    return DrawnBoard(
        board=board,
        breaker=sentences.player(board.breaker, names),
        keeper="the server" if by_server else sentences.player(board.maker, names),
        result=_result(state, board),
        rows=list(_rows(state, board)),
        revealed_fingerprint=revealed or None,
        faults={fault.kind for fault in state.faults if fault.board == board.board},
    )


def _result(state: State, board: Board) -> str:
    if board.cracked:
        return f"cracked in {len(board.guesses)}"
    if board_score(board, state.settings.guess_limit):
        return "out of guesses"
    if board.status == "open":
        return "in play"
    return "cut short" if board.status == "ended" else "not opened"


def _rows(state: State, board: Board) -> Iterator[Row]:
    faults = {(fault.kind, fault.number): fault for fault in state.faults if fault.board == board.board}
    codes = state.settings.rule_set.codes
    for guess in board.guesses:
        answer, lie = guess.answer, faults.get(("false_answer", guess.number))
        codes = codes.fitting([Clue(guess.pegs, answer)] if answer else [])
        impossible = ("impossible_answer", guess.number) in faults
        yield Row(guess, len(codes) if answer else None, lie.actual if lie else None, impossible)
