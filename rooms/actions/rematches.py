"""Ending offers of a rematch, so that nobody is drawn into a game that they no longer expect."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from core import clock
from core.code_guessing import Caller
from mastermind.instants import SECOND
from mastermind.room import events
from mastermind.room.commands import Leave
from mastermind.room.state import Seat, State, other
from rooms.actions.rooms import perform
from rooms.hooks import Change, Handler
from rooms.models import RematchOffer
from rooms.queries import readable_states
from rooms.socket_store import live_sockets

LAPSES_AFTER = 60 * SECOND
_BATCH = 100


def note_visit(state: State, player_id: str) -> None:
    """A request to a room shows that its sender is there, as an open socket does."""
    maker = _maker_of(state)
    if maker and state.settings.is_live and state.players.person(maker) == player_id:
        RematchOffer.objects.filter(room=UUID(state.id)).update(seen_at=clock.now())


def end_lapsed() -> None:
    now = clock.now()
    is_there = Exists(live_sockets().filter(room=OuterRef("room"), player=OuterRef("maker")))
    if not (offers := RematchOffer.objects.filter(seen_at__isnull=False)).exists():
        return
    with transaction.atomic():
        free = offers.filter(is_there).select_for_update(skip_locked=True).values("room")
        RematchOffer.objects.filter(room__in=free).update(seen_at=now)
    _end(offers.filter(~is_there, seen_at__lte=now - LAPSES_AFTER).order_by("seen_at")[:_BATCH])


def end_between(one: UUID, another: UUID) -> None:
    _end(RematchOffer.objects.filter(Q(maker=one, rival=another) | Q(maker=another, rival=one)))


def _end(offers: QuerySet[RematchOffer]) -> None:
    makers = {offer.room: offer.maker_id for offer in offers.select_related("room")}
    readable = readable_states(makers)
    for room, maker in makers.items():
        if room.code in readable:
            perform(room.code, Caller(str(maker)), Leave())


def _maker_of(state: State) -> Seat | None:
    return state.rematch.offered[0] if state.rematch.offered and not state.rematch.code else None


def _record(change: Change) -> None:
    state = change.after
    RematchOffer.objects.filter(room=UUID(state.id)).delete()
    if (seat := _maker_of(state)) and (maker := state.players.person(seat)):
        RematchOffer.objects.create(
            room_id=UUID(state.id),
            maker_id=maker,
            rival_id=state.players.person(other(seat)),
            seen_at=change.now if state.settings.is_live else None,
        )


HANDLER = Handler(lambda change: change.has(events.RematchChanged), _record)
