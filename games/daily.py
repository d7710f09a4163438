"""What a player sees of the daily code. Nothing here gives the secret or the results to one still playing."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from games.models import DailyBoard, DailyCode, DailyTally
from games.projection import SoloGuess, show_guesses
from mastermind import daily
from mastermind.daily import DailyStatus
from mastermind.instants import Instant
from mastermind.pegs import Pegs, Rules
from mastermind.refusal import Refusal


@dataclass(frozen=True)
class DailyResults:
    """`cracked` counts the players who needed one guess, two guesses and so on up to the limit."""

    cracked: list[int]
    failed: int


@dataclass(frozen=True)
class DailyView:
    """`secret`, `results` and `share` are null until you have finished.

    The streaks and `next_at` are as of now, whatever the `date`.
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


def own_board(player_id: UUID, day: date, now: int) -> DailyBoard:
    """Today's board, which is not stored until its first guess, or another that the player began."""
    board = DailyBoard.objects.filter(player=player_id, date=day).first()
    if board is None and day != daily.date_at(now):
        raise Refusal("not_found", f"You began no daily on {day}. Today is {daily.date_at(now)} in UTC.")
    return board or DailyBoard(player_id=player_id, date=day)


def status_of(board: DailyBoard, now: int) -> DailyStatus:
    return daily.status_of(board.load(), board.date, daily.date_at(now))


def secret_of(board: DailyBoard, now: int) -> Pegs | None:
    return None if status_of(board, now) == "playing" else DailyCode.objects.get(date=board.date).pegs


def show_daily(board: DailyBoard, now: int) -> DailyView:
    clues, secret, today = board.load(), secret_of(board, now), daily.date_at(now)
    streak, best_streak = streaks_of(board.player_id, today)
    return DailyView(
        date=board.date,
        rules=daily.RULES,
        limit=daily.LIMIT,
        status=status_of(board, now),
        guesses=show_guesses(clues),
        secret=secret,
        streak=streak,
        best_streak=best_streak,
        next_at=daily.next_at(now),
        results=_results(board.date, today) if secret else None,
        share=daily.share_text(clues, board.date) if secret else None,
        server_time=now,
    )


def export_daily(board: DailyBoard, now: int) -> ExportedDaily:
    return ExportedDaily(board.date, status_of(board, now), show_guesses(board.load()))


def streaks_of(player_id: UUID, today: date) -> tuple[int, int]:
    statuses = dict(DailyBoard.objects.filter(player=player_id).values_list("date", "status"))
    cracked = [day for day, status in statuses.items() if status == "cracked"]
    return daily.streaks(cracked, today, failed_today=statuses.get(today) == "failed")


def _results(day: date, today: date) -> DailyResults:
    tallies = dict(DailyTally.objects.filter(date=day).values_list("guesses", "players"))
    failed = tallies.get(DailyTally.FAILED, 0)
    if daily.is_closed(day, today):
        failed += DailyBoard.objects.filter(date=day, status="playing").count()
    return DailyResults([tallies.get(guesses, 0) for guesses in range(1, daily.LIMIT + 1)], failed)
