"""The database's side of `career`, for a process in which Django is set up."""

from copy import copy
from itertools import cycle, islice
from random import Random

from django.db import connection, transaction

from core import clock
from games.solo.models import Run
from mastermind.boards import CLUES_FORMAT
from mastermind.room.codes import draw_code
from players.models import Erasure, Notification, Stream
from rooms.models import Room
from rooms.queries import LIVE, rooms_of
from rooms.rated.models import RatedBoard, Rating, RatingChange

NOTIFICATIONS_PER_GAME = 3
_RULES = ("distinct", "classic")
_STEP = 500


def copy_originals(player_id, games, lobbies):
    """Each game brings a room, a rated board, a change of rating, a run and notifications."""
    rooms, codes = rooms_of(player_id), _free_codes()
    finished, lobby = cycle(rooms.filter(status="finished")), rooms.get(status="lobby")
    clues = CLUES_FORMAT.dump(next(finished).load().boards[0].clues)
    run = Run.objects.filter(player=player_id).exclude(status="playing").get()
    ratings = cycle([Rating.objects.create(player_id=player_id, rules=rules) for rules in _RULES])
    for done in range(0, games, _STEP):
        with transaction.atomic():
            copies = [_copy_room(room, next(codes)) for room in islice(finished, min(_STEP, games - done))]
            Room.objects.bulk_create(copies)
            boards = RatedBoard.objects.bulk_create(_board(next(ratings), room, clues) for room in copies)
            RatingChange.objects.bulk_create(map(_change, boards))
            Run.objects.bulk_create(_copy(run, finished_at=run.created_at) for _ in copies)
            _notify(player_id, copies * NOTIFICATIONS_PER_GAME)
    Room.objects.bulk_create((_copy_room(lobby, next(codes)) for _ in range(lobbies)), _STEP)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def rows_of(player_id):
    """How many there are of each kind that a deletion erases in batches."""
    owned = [model.objects.filter(player=player_id) for model in (Run, Notification, Rating, Erasure)]
    owned += [model.objects.filter(rating__player=player_id) for model in (RatedBoard, RatingChange)]
    owned.append(rooms_of(player_id).filter(status__in=LIVE))
    return {rows.model.__name__: rows.count() for rows in owned}


def _free_codes():
    chance, taken = Random(1), set(Room.objects.values_list("code", flat=True))
    while True:
        if (code := draw_code(chance)) not in taken:
            taken.add(code)
            yield code


def _copy(row, **changes):
    made = copy(row)
    vars(made).update(id=clock.new_id(), idempotency_key=None, **changes)
    return made


def _copy_room(room, code):
    made = _copy(room, code=code)
    made.state = room.state.replace(str(room.id), str(made.id))
    return made


def _board(rating, room, clues):
    return RatedBoard(
        rating=rating,
        room_id=room.id,
        room_code=room.code,
        seat="host",
        started_at=room.changed_at,
        finished_at=room.changed_at,
        start_rating=rating.value,
        start_deviation=rating.deviation,
        start_volatility=rating.volatility,
        opponent_rating=rating.value,
        opponent_deviation=rating.deviation,
        result="drawn",
        clues=clues,
    )


def _change(board):
    level = {"before": board.start_rating, "after": board.start_rating, "deviation": board.start_deviation}
    return RatingChange(
        rating=board.rating, board=board, at=board.finished_at, cause="game", result="drawn", **level
    )


def _notify(player_id, rooms):
    stream = Stream.objects.get(player=player_id)
    Notification.objects.bulk_create(
        Notification(player_id=player_id, seq=seq, at=room.changed_at, type="game.finished", room=room.code)
        for seq, room in enumerate(rooms, start=stream.seq + 1)
    )
    stream.seq += len(rooms)
    stream.save()
