"""The server as keeper of a code: it locks, answers and reveals just as a device must."""

from mastermind.fingerprint import draw_salt, fingerprint
from mastermind.pegs import Answer, Pegs, score
from mastermind.room import events
from mastermind.room.draft import Draft
from mastermind.room.owed import reveal_is_due
from mastermind.room.state import Board, Guess, KeptCode, State


def lock_on_server(draft: Draft, board: int, pegs: Pegs) -> None:
    salt = draw_salt(draft.world.chance)
    draft.keep(KeptCode(board, pegs, salt))
    draft.emit(events.BoardLocked(board, fingerprint(draft.state.id, board, pegs, salt)))


def answered(board: Board, guess: Guess, answer: Answer) -> events.GuessAnswered:
    clock_ms = sum(row.elapsed_ms - row.credit_ms for row in (*board.guesses[: guess.number - 1], guess))
    return events.GuessAnswered(
        number=guess.number,
        pegs=guess.pegs,
        black=answer.black,
        white=answer.white,
        elapsed_ms=guess.elapsed_ms,
        credit_ms=guess.credit_ms,
        board=board.board,
        clock_ms=clock_ms,
    )


def answer_on_server(draft: Draft, board: Board, guess: Guess, code: KeptCode) -> None:
    draft.emit(answered(board, guess, score(code.pegs, guess.pegs)))


def due_reveal(state: State) -> events.BoardRevealed | None:
    for board in state.boards:
        if reveal_is_due(state, board) and (code := state.kept_code(board.board)):
            return events.BoardRevealed(board.board, code.pegs, code.salt)
    return None
