from datetime import date
from uuid import UUID

from django.db.models import F

from core import clock
from games.daily import own_board
from games.models import DailyBoard, DailyCode, DailyTally
from mastermind import daily
from mastermind.pegs import Pegs, all_codes
from mastermind.stored_clues import CLUES_FORMAT
from players.actions.players import acting


def guess(player_id: UUID, day: date, number: int, pegs: Pegs, now: int) -> DailyBoard:
    today = daily.date_at(now)
    with acting(player_id):
        board = own_board(player_id, day, now)
        before = board.load()
        after = daily.guess(before, _code_of(day), number, pegs, day, today)
        if after != before:
            board.clues, board.status = CLUES_FORMAT.dump(after), daily.status_of(after, day, today)
            board.save()
            if board.status != "playing":
                _count(day, len(after) if board.status == "cracked" else DailyTally.FAILED)
        return board


def _code_of(day: date) -> Pegs:
    """If two processes draw at once, the date's key lets one store its code, and the other reads that."""
    drawn = {"secret": lambda: ",".join(clock.CHANCE.choice(all_codes(daily.RULES)))}
    return DailyCode.objects.get_or_create(date=day, defaults=drawn)[0].pegs


def _count(day: date, guesses: int) -> None:
    tally, _ = DailyTally.objects.get_or_create(date=day, guesses=guesses)
    DailyTally.objects.filter(id=tally.id).update(players=F("players") + 1)
