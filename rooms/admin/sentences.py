"""Verdicts, faults and owed steps in plain words. Each result is markup, with the names escaped."""

from collections.abc import Mapping

from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.admin import markup
from mastermind.pegs import Answer
from mastermind.room.state import Fault, FaultKind, Owed, Reason, Seat, Settings, Step, Verdict, other

Names = Mapping[Seat, str]

_WINS: dict[Reason, str] = {
    "fewer_guesses": "{winner} wins with fewer guesses.",
    "faster": "{winner} wins on the clock.",
    "lower_score": "{winner} wins with the lower score.",
    "cheating": "{winner} wins: {loser} lied.",
    "no_reveal": "{winner} wins: {loser} never revealed their code.",
    "resigned": "{winner} wins: {loser} resigned.",
    "timeout": "{winner} wins: {loser} ran out of time.",
    "ruling": "{winner} wins by a staff ruling.",
}
_NO_WINNER: dict[Reason, str] = {
    "draw": "A draw.",
    "void": "Void: both players were equally at fault.",
    "aborted": "Aborted: a player gave up before their first guess, so nothing was rated.",
    "ruling": "Void by a staff ruling.",
}
_FAULTS: dict[FaultKind, str] = {
    "impossible_answer": "{who} answered guess {number} on board {board} with {claimed}. "
    "No legal code fits that and the earlier answers.",
    "fingerprint_mismatch": "{who} revealed a code on board {board} that does not match its fingerprint.",
    "illegal_code": "{who} locked a code on board {board} that the rules forbid.",
    "false_answer": "{who} answered guess {number} on board {board} with {claimed}. "
    "The true answer is {actual}.",
    "no_reveal": "{who} did not reveal the code of board {board} in time.",
    "resigned": "{who} resigned.",
    "timeout": "{who} missed a deadline on board {board}.",
}
_STEPS: dict[Step, str] = {
    "lock": "{who} owes the code of board {board}",
    "guess": "{who} owes guess {number} on board {board}",
    "answer": "{who} owes the answer to guess {number} on board {board}",
    "reveal": "{who} owes the reveal of board {board}",
}


def player(seat: Seat, names: Names) -> SafeString:
    # Names are not unique, so the seat goes with the name where two are the same.
    name = markup.name(names[seat])
    return format_html("{} ({})", name, seat) if names[seat] == names[other(seat)] else name


def verdict(given: Verdict, names: Names) -> SafeString:
    return result(given.winner, given.reason, names)


def result(winner: Seat | None, reason: Reason, names: Names) -> SafeString:
    if winner is None:
        return format_html("{}", _NO_WINNER[reason])
    return format_html(_WINS[reason], winner=player(winner, names), loser=player(other(winner), names))


def fault(found: Fault, names: Names) -> SafeString:
    answers = {"claimed": _answer(found.claimed), "actual": _answer(found.actual)}
    who = player(found.seat, names)
    return format_html(_FAULTS[found.kind], who=who, board=found.board, number=found.number, **answers)


def owed(step: Owed, names: Names) -> SafeString:
    return format_html(_STEPS[step.step], who=player(step.seat, names), board=step.board, number=step.number)


def settings(chosen: Settings) -> str:
    game = "a race" if chosen.mode == "race" else f"a {chosen.rounds}-round match"
    return (
        f"{game}, {chosen.keeper}-kept, {chosen.rules} rules, "
        f"{chosen.guess_limit} guesses, {chosen.turn_seconds} s a step"
    )


def _answer(answer: Answer | None) -> str:
    return f"{answer.black} black, {answer.white} white" if answer else ""
