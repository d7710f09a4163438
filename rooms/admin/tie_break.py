"""How the clocks settled a race that both players cracked in as many guesses."""

from dataclasses import dataclass
from operator import attrgetter

from mastermind.room.state import Board, State
from mastermind.room.verdict import clocks_break_ties
from rooms.admin import sentences


@dataclass(frozen=True)
class Clock:
    player: str
    raw_ms: int
    credit_ms: int
    counted_ms: int


@dataclass(frozen=True)
class TieBreak:
    """`raw_margin_ms` is the winner's lead before lag credit: zero or less if the credit decided it."""

    guesses: int
    winner: Clock
    loser: Clock

    @property
    def clocks(self) -> tuple[Clock, Clock]:
        return self.winner, self.loser

    @property
    def margin_ms(self) -> int:
        return self.loser.counted_ms - self.winner.counted_ms

    @property
    def raw_margin_ms(self) -> int:
        return self.loser.raw_ms - self.winner.raw_ms

    @property
    def raw_gap_ms(self) -> int:
        return abs(self.raw_margin_ms)


def tie_break(state: State, names: sentences.Names) -> TieBreak | None:
    if state.settings.mode != "race" or state.verdict is None or state.faults or not clocks_break_ties(state):
        return None
    first, second = state.boards
    if not (first.cracked and second.cracked and len(first.guesses) == len(second.guesses)):
        return None
    winner, loser = sorted(state.boards, key=attrgetter("clock_ms"))
    return TieBreak(len(first.guesses), _clock(winner, names), _clock(loser, names))


def _clock(board: Board, names: sentences.Names) -> Clock:
    raw = sum(guess.elapsed_ms for guess in board.guesses)
    return Clock(sentences.player(board.breaker, names), raw, raw - board.clock_ms, board.clock_ms)
