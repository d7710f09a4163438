"""A contest: many players, each alone on a series of boards, in one window of time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from pydantic import TypeAdapter

from mastermind.boards import LoneBoard
from mastermind.instants import SECOND
from mastermind.outages import Outage
from mastermind.pegs import Pegs
from mastermind.refusal import Refusal
from mastermind.stored import Format

ContestStatus = Literal["lobby", "playing", "finished"]
EntryStatus = Literal["entered", "left", "kicked"]

MAX_BOARDS = 10
# A contest lasts at least this long after an outage, so that a guess which failed can be sent again.
TIME_TO_RETRY = 10 * SECOND


@dataclass(frozen=True)
class TimedBoard(LoneBoard):
    """`begun_at` is the time of its first guess. `time_ms` is set once it is cracked."""

    begun_at: int | None = None
    time_ms: int = 0


@dataclass(frozen=True)
class Series:
    """One entrant's boards. They are played in order."""

    boards: tuple[TimedBoard, ...]

    @classmethod
    def of(cls, secrets: Iterable[Pegs], limit: int) -> Self:
        return cls(tuple(TimedBoard(secret, limit) for secret in secrets))

    @property
    def played_out(self) -> int:
        """How many boards are cracked or out of guesses."""
        return sum(board.ended for board in self.boards)

    @property
    def is_complete(self) -> bool:
        return self.boards[-1].ended

    @property
    def score(self) -> dict[str, int]:
        """What ranks go by: most `cracked`, then fewest `guesses`, then least `time_ms`."""
        cracked = [board for board in self.boards if board.cracked]
        return {
            "cracked": len(cracked),
            "guesses": sum(len(board.clues) for board in cracked),
            "time_ms": sum(board.time_ms for board in cracked),
        }

    def guess(
        self,
        board: int,
        number: int,
        pegs: Pegs,
        at: int,
        outages_since: Callable[[int], Sequence[Outage]],
        why_closed: str | None = None,
    ) -> Self:
        """The series after a guess that arrived `at` that time, or the same series if it is a repeat."""
        in_play = min(self.played_out + 1, len(self.boards))
        if board > in_play:
            if why_closed:
                raise Refusal("wrong_status", why_closed)
            raise Refusal("conflict", f"You are at board {in_play} of {len(self.boards)}, not {board}.")
        before = self.boards[board - 1]
        after = before.guess(number, pegs, why_closed)
        if after is before:
            return self
        begun_at = at if before.begun_at is None else before.begun_at
        time_ms = _time_between(begun_at, at, outages_since(begun_at)) if after.cracked else 0
        after = replace(after, begun_at=begun_at, time_ms=time_ms)
        return replace(self, boards=(*self.boards[: board - 1], after, *self.boards[board:]))


SERIES_FORMAT: Format[Series] = Format(TypeAdapter(Series))
CODES_FORMAT: Format[tuple[Pegs, ...]] = Format(TypeAdapter(tuple[Pegs, ...]))


def end_time(starts_at: int, seconds: int, outages: Iterable[Outage]) -> int:
    """When a contest ends, with the time lost given back. The outages are in order, and do not overlap."""
    ends_at = starts_at + seconds * SECOND
    for outage in outages:
        if starts_at < outage.end and outage.start < ends_at:
            lost = outage.end - max(outage.start, starts_at)
            ends_at = max(ends_at + lost, outage.end + TIME_TO_RETRY)
    return ends_at


def _time_between(first: int, last: int, outages: Iterable[Outage]) -> int:
    """Outages are left out, or one would count against those whom it caught in the middle of a board."""
    lost = sum(max(0, min(outage.end, last) - max(outage.start, first)) for outage in outages)
    return max(0, last - first - lost)
