"""Catching lies: at each answer, and again at the reveal."""

from mastermind.fingerprint import fingerprint
from mastermind.pegs import Clue, Pegs, score
from mastermind.room.state import Board, Fault, State


def audit_answer(state: State, board: Board) -> tuple[Fault, ...]:
    """Whether any legal code still fits, now that the board has its latest answer."""
    clues = board.clues
    if state.settings.rule_set.codes.fitting(clues):
        return ()
    return (Fault(board.maker, "impossible_answer", board.board, len(clues), claimed=clues[-1].answer),)


def audit_reveal(state: State, board: Board, pegs: Pegs, salt: str) -> tuple[Fault, ...]:
    if fingerprint(state.id, board.board, pegs, salt) != board.fingerprint:
        return (Fault(board.maker, "fingerprint_mismatch", board.board),)
    if state.settings.rule_set.why_illegal(pegs):
        return (Fault(board.maker, "illegal_code", board.board),)
    return tuple(
        Fault(board.maker, "false_answer", board.board, number, clue.answer, actual)
        for number, clue in enumerate(board.clues, start=1)
        if (actual := score(pegs, clue.pegs)) != clue.answer
    )


def truthful_clues(state: State, board: int) -> tuple[Clue, ...]:
    """A board's clues before its first answer that is known to be false."""
    lies = [fault.number for fault in state.faults if fault.board == board and fault.claimed and fault.number]
    clues = state.boards[board - 1].clues
    return clues[: min(lies) - 1] if lies else clues
