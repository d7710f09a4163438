"""A finding as text for a terminal."""

from collections.abc import Iterator

from mastermind.fingerprint import fingerprint
from mastermind.inputs import quote
from mastermind.pegs import Pegs
from mastermind.room.state import Board, Fault, State
from mastermind.room.verdict import is_lie
from mastermind.verify.causes import describe_lie
from mastermind.verify.checking import Finding


def report(finding: Finding) -> str:
    lines = list(_game(finding.state)) if finding.state else []
    if finding.discrepancy:
        lines.append(f"DISCREPANCY. {finding.discrepancy}")
    elif finding.state and finding.state.verdict:
        lines.append(f"OK: all {finding.state.seq} events agree with the rules, the verdict included.")
    else:
        lines.append("OK so far, but the game has no verdict, and codes not yet revealed are unchecked.")
    return "\n".join(lines)


def _game(state: State) -> Iterator[str]:
    settings = state.settings
    yield f"Room {quote(state.id)}: {settings.mode}, {settings.rules} rules, {settings.keeper}-kept codes"
    if state.boards:
        yield f"Played under edition {state.edition} of the rules"
    for board in state.boards:
        yield ""
        yield from _board(state, board)
    yield ""
    yield from map(_fault, state.faults)
    if verdict := state.verdict:
        winner = f"the {verdict.winner} wins" if verdict.winner else "no winner"
        yield f"Verdict: {winner} ({verdict.reason})"


def _board(state: State, board: Board) -> Iterator[str]:
    yield f"Board {board.board}, for the {board.breaker} to break: clock {board.clock_ms} ms"
    for guess in board.guesses:
        answer = f"{guess.black} black, {guess.white} white" if guess.answer else "not answered"
        yield f"  {guess.number:>4}  {_row(state, guess.pegs)}  {answer}"
    if board.secret is None or board.salt is None:
        yield "  code  not revealed"
        return
    sound = fingerprint(state.id, board.board, board.secret, board.salt) == board.fingerprint
    yield f"  code  {_row(state, board.secret)}  {'matches' if sound else 'DOES NOT MATCH'} its fingerprint"


def _fault(fault: Fault) -> str:
    place = f" on board {fault.board}" if fault.board else ""
    proof = f": {describe_lie(fault)}" if is_lie(fault.kind) else ""
    return f"Fault of the {fault.seat}{place}, {fault.kind}{proof}"


def _row(state: State, pegs: Pegs) -> str:
    rule_set = state.settings.rule_set
    width = max(len(rule_set.label(color)) for color in rule_set.colors)
    return " ".join(rule_set.label(color).ljust(width) for color in pegs)
