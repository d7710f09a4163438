"""Changes ratings in the transaction of a verdict or a ruling.

Every writer locks in one order, which rules out deadlock: players by id, the room, tickets, ratings by
player, their boards and flags, the list's tallies, and last the notification streams.
"""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import transaction

from core.bus import bus
from mastermind.boards import CLUES_FORMAT
from mastermind.rating.boosting import OPPONENTS_TO_BE_LISTED
from mastermind.rating.effort import QUIT
from mastermind.rating.games import effort_in, strength_after
from mastermind.rating.glicko import stays_settled_for
from mastermind.room import events
from mastermind.room.state import SEATS, Result, Seat, State, other
from mastermind.room.verdict import board_score
from rooms.hooks import Change, Handler
from rooms.rated.actions import flags, ranking, refunds
from rooms.rated.actions.skill import refresh_skill
from rooms.rated.models import RatedBoard, Rating, RatingChange
from rooms.rated.queries import counted_boards

_COUNTS = {"won": "wins", "lost": "losses", "drawn": "draws"}


def open_boards(code: str, state: State, ratings: Sequence[Rating], now: int) -> None:
    """Notes the strengths that a new game is rated from. `ratings` has the host's, then the guest's."""
    strengths = [rating.strength_at(now) for rating in ratings]
    RatedBoard.objects.bulk_create(
        RatedBoard(
            rating=rating,
            room_id=UUID(state.id),
            room_code=code,
            seat=seat,
            started_at=now,
            start_rating=own.rating,
            start_deviation=own.deviation,
            start_volatility=own.volatility,
            opponent_id=state.players.person(other(seat)),
            opponent_rating=opponent.rating,
            opponent_deviation=opponent.deviation,
        )
        for seat, rating, own, opponent in zip(SEATS, ratings, strengths, reversed(strengths), strict=True)
    )


def _rate(change: Change) -> None:
    state = change.after
    assert state.verdict is not None
    seats = {UUID(player): seat for seat in SEATS if (player := state.players.person(seat))}
    locked = {rating.id: rating for rating in ranking.lock_ratings(seats)}
    # A deleted player has neither a rating nor a board. Their opponent is rated all the same.
    boards = list(RatedBoard.objects.filter(room_id=UUID(state.id)))
    for board in boards:
        rating = locked[board.rating_id]
        seat = seats[rating.player_id]
        if board.finished_at is None:
            _close_board(board, state, seat, change.now)
        _set_result(rating, board, state.verdict.result_for(seat), change.now)
        if board.refundable and board.gain < 0:
            refunds.refund(rating, board, change.now)
    for board in boards:
        flags.flag_if_boosted(locked[board.rating_id].player_id, board)
    ranking.relist(list(locked.values()))
    transaction.on_commit(partial(bus.publish, {"kind": "rated"}, ()))


def _close_board(board: RatedBoard, state: State, seat: Seat, now: int) -> None:
    played = next(each for each in state.boards if each.breaker == seat)
    board.finished_at, board.clues = now, CLUES_FORMAT.dump(played.clues)
    board.played_out = board_score(played, state.settings.guess_limit) is not None
    board.effort, board.opponent_effort = effort_in(state, seat), effort_in(state, other(seat))
    board.review_at = now if played.clues else None


def _count_opponents(rating: Rating) -> int:
    contested = (
        counted_boards().filter(rating=rating).exclude(effort__in=QUIT).exclude(opponent_effort__in=QUIT)
    )
    return len(contested.exclude(opponent_id=None).values("opponent_id").distinct()[:OPPONENTS_TO_BE_LISTED])


def _set_result(rating: Rating, board: RatedBoard, result: Result, now: int) -> None:
    """Applies a result to the rating. After a ruling, it first takes back what the earlier result gave."""
    former, before = board.result, rating.value
    after = strength_after(board.start, board.opponent_strength, result)
    gain = after.rating - board.start_rating
    rating.value += gain - board.gain
    board.result, board.gain = result, gain
    board.save()
    if result == (former or "void"):
        return
    for counted, step in ((former, -1), (result, 1)):
        if column := _COUNTS.get(counted):
            setattr(rating, column, getattr(rating, column) + step)
    # A ruling leaves the deviation and volatility alone if a later game has updated them since.
    if not former or not rating.boards.filter(id__gt=board.id, result__in=_COUNTS).exists():
        rating.deviation, rating.volatility = after.deviation, after.volatility
        rating.measured_at = board.started_at if result == "void" else board.finished_at or now
        rating.settled_until = 0 if after.provisional else rating.measured_at + stays_settled_for(after)
    if former or rating.opponents < OPPONENTS_TO_BE_LISTED:
        rating.opponents = _count_opponents(rating)
    rating.save()
    if former:
        refresh_skill(rating)
    RatingChange.note("ruling" if former else "game", rating, board, before, now)


HANDLER = Handler(
    lambda change: bool(change.after.stakes) and change.has(events.GameFinished, events.VerdictAmended), _rate
)
