"""What a player sees of the daily code. The secret and the results are hidden until their board is over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Count

from games.daily.models import DailyBoard, DailyCode, DailyTally
from games.daily.queries import attempts_of
from games.projection import SoloGuess, show_guesses
from mastermind import daily
from mastermind.daily import DailyStatus
from mastermind.instants import Instant, to_datetime
from mastermind.pegs import Pegs
from mastermind.rule_sets import Rules
from players.models import Player


@dataclass(frozen=True)
class DailyResults:
    """`cracked` counts the players who needed one guess, two guesses and so on up to the limit."""

    cracked: list[int]
    failed: int


@dataclass(frozen=True)
class DailyView:
    """`secret`, `results` and `share` are null until you have finished.

    The streaks and `next_at` are as of now, whatever the `date`. `next_at` is your time zone's midnight.
    """

    date: date
    rules: Rules
    limit: int
    status: DailyStatus
    guesses: list[SoloGuess]
    secret: Pegs | None
    streak: int
    best_streak: int
    next_at: Instant
    results: DailyResults | None
    share: str | None
    server_time: Instant


def show_daily(player: Player, board: DailyBoard, now: int) -> DailyView:
    return show_dailies(player, [board], now)[0]


def show_dailies(player: Player, boards: Sequence[DailyBoard], now: int) -> list[DailyView]:
    calendar = player.calendar
    streak, best_streak = daily.streaks(attempts_of(player), calendar, now)
    over = [board.date for board in boards if board.status_at(now) != "playing"]
    secrets = {code.date: code.pegs for code in DailyCode.objects.filter(date__in=over)}
    results = _results(over, now)
    return [
        DailyView(
            date=board.date,
            rules=daily.RULES,
            limit=daily.LIMIT,
            status=board.status_at(now),
            guesses=show_guesses(board.load()),
            secret=secrets.get(board.date),
            streak=streak,
            best_streak=best_streak,
            next_at=calendar.midnight_after(calendar.today(now)),
            results=results.get(board.date),
            share=daily.share_text(board.load(), board.date) if board.date in over else None,
            server_time=now,
        )
        for board in boards
    ]


def _results(days: list[date], now: int) -> dict[date, DailyResults]:
    tallies = DailyTally.objects.filter(date__in=days).values_list("date", "guesses", "players")
    counts = Counter({(day, guesses): players for day, guesses, players in tallies})
    # Nothing is written when a board runs out of time, so no tally has those failures. They are counted
    # here. Only past dates can have any.
    past = [day for day in days if day < to_datetime(now).date()]
    left = DailyBoard.objects.filter(
        date__in=past, status="playing", listed=True, closes_at__lte=to_datetime(now)
    )
    for day, players in left.values_list("date").annotate(Count("id")):
        counts[day, DailyTally.FAILED] += players
    return {
        day: DailyResults(
            [counts[day, guesses] for guesses in range(1, daily.LIMIT + 1)], counts[day, DailyTally.FAILED]
        )
        for day in days
    }
