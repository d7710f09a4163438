"""What a player sees of the daily code. Nothing here gives the secret or the results to one still playing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import cast

from django.db.models import Count

from games.models import DailyBoard, DailyCode, DailyTally
from games.projection import SoloGuess, show_guesses
from mastermind import daily
from mastermind.daily import DailyStatus
from mastermind.instants import Instant, to_datetime
from mastermind.pegs import Pegs, Rules
from mastermind.refusal import Refusal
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


@dataclass(frozen=True)
class ExportedDaily:
    date: date
    status: DailyStatus
    guesses: list[SoloGuess]


def own_board(player: Player, day: date, now: int) -> DailyBoard:
    """A board that the player began, or one that they may begin, which its first guess will store."""
    if board := DailyBoard.objects.filter(player=player, date=day).first():
        return board
    today = player.calendar.today(now)
    if day != today and day not in _skipped_dates(player, now):
        raise Refusal("not_found", f"You began no daily on {day}. Today is {today} in {player.time_zone}.")
    return _new_board(player, day, now)


def boards_before(player: Player, day: date, count: int, now: int) -> list[DailyBoard]:
    """Newest first. A date that a change of time zone skipped has an empty board while it may be begun."""
    begun = DailyBoard.objects.filter(player=player, date__lt=day).order_by("-date")[:count]
    skipped = (_new_board(player, each, now) for each in _skipped_dates(player, now) if each < day)
    return sorted([*begun, *skipped], key=lambda board: board.date, reverse=True)[:count]


def status_of(board: DailyBoard, now: int) -> DailyStatus:
    return daily.status_of(board.load(), board.is_closed(now))


def show_daily(player: Player, board: DailyBoard, now: int) -> DailyView:
    return show_dailies(player, [board], now)[0]


def show_dailies(player: Player, boards: Sequence[DailyBoard], now: int) -> list[DailyView]:
    calendar = player.calendar
    streak, best_streak = daily.streaks(_attempts(player), calendar, now)
    over = [board.date for board in boards if status_of(board, now) != "playing"]
    secrets = {code.date: code.pegs for code in DailyCode.objects.filter(date__in=over)}
    results = _results(over, now)
    return [
        DailyView(
            date=board.date,
            rules=daily.RULES,
            limit=daily.LIMIT,
            status=status_of(board, now),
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


def export_daily(board: DailyBoard, now: int) -> ExportedDaily:
    return ExportedDaily(board.date, status_of(board, now), show_guesses(board.load()))


def _new_board(player: Player, day: date, now: int) -> DailyBoard:
    calendar = player.calendar
    closes_at = to_datetime(daily.closing_time(day, calendar))
    return DailyBoard(player=player, date=day, closes_at=closes_at, begun_late=calendar.has_ended(day, now))


def _attempts(player: Player) -> dict[date, daily.Attempt]:
    rows = DailyBoard.objects.filter(player=player).values_list("date", "status", "begun_late")
    return {day: daily.Attempt(cast(DailyStatus, status), begun_late) for day, status, begun_late in rows}


def _skipped_dates(player: Player, now: int) -> list[date]:
    return daily.skipped_dates(_attempts(player), player.calendar, now)


def _results(days: list[date], now: int) -> dict[date, DailyResults]:
    tallies = DailyTally.objects.filter(date__in=days).values_list("date", "guesses", "players")
    counts = Counter({(day, guesses): players for day, guesses, players in tallies})
    # A board that is left unfinished fails with no write, and so is in no tally. None closes on its own date.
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
