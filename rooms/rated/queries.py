"""What players see of rated play: a ticket, ratings, their history, and the list."""

from dataclasses import dataclass
from typing import Literal, cast
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from core import clock
from mastermind.instants import DAY, Instant, to_datetime
from mastermind.pegs import Rules
from mastermind.rating.glicko import Strength, after_absence
from mastermind.room.rated import Result
from players.models import Device
from rooms.rated import store
from rooms.rated.models import Cause, Rating, RatingChange, Ticket

LISTED_FOR = 30 * DAY

TicketStatus = Literal["waiting", "matched"]


@dataclass(frozen=True)
class TicketView:
    """`room` is the code of your rated game, once you are matched."""

    rules: Rules
    status: TicketStatus
    since: Instant
    room: str | None


@dataclass(frozen=True)
class Skill:
    """`loss` is the mean of what these `boards` gave away to perfect play, in guesses. Lower is better."""

    boards: int
    loss: float


@dataclass(frozen=True)
class RatingView:
    """`skill` covers the last 50 boards that were cracked or exhausted, and may trail a game by seconds."""

    rating: int
    deviation: int
    provisional: bool
    wins: int
    losses: int
    draws: int
    skill: Skill | None


@dataclass(frozen=True)
class HistoryEntry:
    """What a game, or a ruling on it, did to a rating. `room` is a code, and null in another's history.

    `loss` and `luck` are the board's, and `skill` is the mean loss as of that game. They are null until
    its review, and for a ruling; `loss` is also null for a board that was cut short.
    """

    at: Instant
    cause: Cause
    room: str | None
    result: Result
    before: int
    after: int
    deviation: int
    loss: float | None
    luck: float | None
    skill: float | None


def show_ticket(ticket: Ticket) -> TicketView:
    rules = cast(Rules, ticket.rules)
    return TicketView(rules, "matched" if ticket.room else "waiting", ticket.since, ticket.room or None)


def ratings_of(player_id: UUID) -> dict[str, RatingView]:
    views = {}
    for rules, *measured, measured_at, wins, losses, draws, boards, loss in store.played_ratings(player_id):
        strength = after_absence(Strength(*measured), clock.now() - measured_at)
        views[rules] = RatingView(
            rating=round(strength.rating),
            deviation=round(strength.deviation),
            provisional=strength.provisional,
            wins=wins,
            losses=losses,
            draws=draws,
            skill=Skill(boards, loss) if boards else None,
        )
    return views


def history_of(player_id: UUID, rules: str) -> QuerySet[RatingChange]:
    rating = Rating.objects.filter(player=player_id, rules=rules).values("id")[:1]
    return RatingChange.objects.filter(rating=rating).select_related("board").defer("board__clues")


def show_change(change: RatingChange, is_own: bool) -> HistoryEntry:
    board, is_game = change.board, change.cause == "game"
    return HistoryEntry(
        at=change.at,
        cause=cast(Cause, change.cause),
        room=board.room_code if is_own else None,  # Whoever knows a room's code may watch it.
        result=cast(Result, change.result),
        before=round(change.before),
        after=round(change.after),
        deviation=round(change.deviation),
        loss=board.loss if is_game else None,
        luck=board.luck if is_game else None,
        skill=board.skill if is_game else None,
    )


def listed(rules: Rules) -> QuerySet[Rating]:
    """The settled ratings of players who were seen lately and are not banned, from the top."""
    now = clock.now()
    seen = Device.objects.filter(player=OuterRef("player"), last_seen_at__gt=to_datetime(now - LISTED_FOR))
    # The constant lets both databases use the partial index.
    settled = Rating.objects.filter(rules=rules, settled_until__gt=0).filter(settled_until__gt=now)
    return settled.filter(Exists(seen), player__banned_at=None).order_by("-value", "id")


def below(value: float, rating_id: int) -> Q:
    return Q(value__lt=value) | Q(value=value, id__gt=rating_id)


def rank_of(rating: Rating, among: QuerySet[Rating]) -> int:
    return among.filter(value__gte=rating.value).exclude(value=rating.value, id__gte=rating.id).count() + 1
