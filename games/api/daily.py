import datetime
from contextlib import suppress
from dataclasses import dataclass

from core import clock
from core.api.endpoint import Operation
from games.actions import reviews
from games.actions.daily import guess
from games.api.review_lane import REVIEWS
from games.daily import DailyView, own_board, show_daily, status_of
from mastermind import daily
from mastermind.inputs import Body, Ordinal, PegsInput, quote
from mastermind.refusal import Refusal
from mastermind.solver.report import Review
from players.api.base import PlayerEndpoint


class NumberedGuess(Body):
    number: Ordinal
    pegs: PegsInput


@dataclass(frozen=True)
class DailyGuessResult:
    black: int
    white: int
    cracked: bool
    daily: DailyView


class TodaysDaily(PlayerEndpoint):
    @Operation("getDaily", "Your board for today's code, by the date in UTC.", DailyView)
    def get(self) -> DailyView:
        now = clock.now()
        return show_daily(own_board(self.player.id, daily.date_at(now), now), now)


class OneDaily(PlayerEndpoint):
    @Operation("getDailyByDate", "Today's board, or an earlier one that you began.", DailyView)
    def get(self, date: str) -> DailyView:
        now = clock.now()
        return show_daily(own_board(self.player.id, _read_date(date), now), now)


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
        board = guess(self.player.id, _read_date(date), body.number, body.pegs, now)
        answer = board.load()[body.number - 1].answer
        return DailyGuessResult(answer.black, answer.white, answer.cracks, show_daily(board, now))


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
        board = own_board(self.player.id, _read_date(date), now)
        if status_of(board, now) == "playing":
            raise Refusal("wrong_status", "A daily board can be reviewed once you have finished it.")
        return reviews.review(self.player.id, daily.RULES, board.load())


def _read_date(typed: str) -> datetime.date:
    with suppress(ValueError):
        if (day := datetime.date.fromisoformat(typed)).isoformat() == typed:
            return day
    raise Refusal("not_found", f"{quote(typed)} is not a date. Write one as YYYY-MM-DD.")
