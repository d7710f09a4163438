import datetime
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from core import clock
from core.api.endpoint import Operation
from core.api.paging import PageSize, cut_page
from core.lanes import HISTORY
from games.daily.actions import guess
from games.daily.projection import DailyView, show_dailies, show_daily
from games.daily.queries import boards_before, own_board
from games.reviews import actions as reviews
from games.reviews.lane import REVIEWS
from mastermind import daily
from mastermind.inputs import Body, Ordinal, PegsInput, quote
from mastermind.refusal import Refusal
from mastermind.solver.report import Review
from players.api.base import PlayerEndpoint
from players.queries import with_calendar


class NumberedGuess(Body):
    number: Ordinal
    pegs: PegsInput


@dataclass(frozen=True)
class DailyGuessResult:
    black: int
    white: int
    cracked: bool
    daily: DailyView


class DailiesQuery(PageSize):
    cursor: Annotated[str, Field(pattern="^[0-9]{1,6}$")] | None = None
    """Set by `next`."""

    @property
    def before(self) -> datetime.date:
        return datetime.date.fromordinal(max(1, int(self.cursor))) if self.cursor else datetime.date.max


@dataclass(frozen=True)
class DailyPage:
    results: list[DailyView]
    next: str | None


class TodaysDaily(PlayerEndpoint):
    @Operation("getDaily", "Your board for today's code, by the date in your time zone.", DailyView)
    def get(self) -> DailyView:
        player, now = with_calendar(self.player.id), clock.now()
        return show_daily(player, own_board(player, player.calendar.today(now), now), now)


class OneDaily(PlayerEndpoint):
    @Operation("getDailyByDate", "Today's board, or another of those that `/dailies` lists.", DailyView)
    def get(self, date: str) -> DailyView:
        player, now = with_calendar(self.player.id), clock.now()
        return show_daily(player, own_board(player, _read_date(date), now), now)


class Dailies(PlayerEndpoint):
    tag = "daily"

    @Operation("listDailies", "Your daily boards, newest first.", DailyPage, query=DailiesQuery, lane=HISTORY)
    def get(self, query: DailiesQuery) -> DailyPage:
        player, now = with_calendar(self.player.id), clock.now()
        boards = boards_before(player, query.before, query.limit + 1, now)
        boards, following = cut_page(self.request, boards, query.limit, lambda row: str(row.date.toordinal()))
        self.charge_for_rows(len(boards))
        return DailyPage(show_dailies(player, boards, now), following)


class DailyGuess(PlayerEndpoint):
    @Operation(
        "guessDaily",
        "Guess a daily code. A board that was begun before midnight may be finished the next day.",
        DailyGuessResult,
        NumberedGuess,
        refusals=("invalid_pegs", "wrong_status", "conflict"),
    )
    def post(self, date: str, body: NumberedGuess) -> DailyGuessResult:
        now = clock.now()
        player, board = guess(self.player.id, _read_date(date), body.number, body.pegs, now)
        clue, shown = board.load()[body.number - 1], show_daily(player, board, now)
        return DailyGuessResult(clue.answer.black, clue.answer.white, clue.cracks, shown)


class DailyReview(PlayerEndpoint):
    @Operation(
        "reviewDaily",
        "Your finished daily board, held against perfect play.",
        Review,
        refusals=("wrong_status",),
        lane=REVIEWS,
    )
    def get(self, date: str) -> Review:
        now = clock.now()
        board = own_board(with_calendar(self.player.id), _read_date(date), now)
        if board.status_at(now) == "playing":
            raise Refusal("wrong_status", "A daily board can be reviewed once you have finished it.")
        return reviews.review(self.player.id, daily.RULES, board.load())


def _read_date(typed: str) -> datetime.date:
    with suppress(ValueError):
        if (day := datetime.date.fromisoformat(typed)).isoformat() == typed:
            return day
    raise Refusal("not_found", f"{quote(typed)} is not a date. Write one as YYYY-MM-DD.")
