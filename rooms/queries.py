import logging
from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from mastermind.room.events import Event, PlayersChanged
from mastermind.room.state import IN_PLAY, SEATS, Seating, State, Status
from mastermind.stored import NewerFormat
from players.queries import names_of
from rooms import socket_store, store
from rooms.models import Room
from rooms.projection import Roster, SentEvent, show_event

LIVE: tuple[Status, ...] = ("lobby", *IN_PLAY)

logger = logging.getLogger(__name__)


def rooms_of(player_id: UUID) -> QuerySet[Room]:
    return Room.objects.filter(Q(host=player_id) | Q(guest=player_id))


def waiting_on(player_id: UUID, rooms: QuerySet[Room]) -> QuerySet[Room]:
    """Those of the player's rooms in which they owe a step. Only their games in play are read."""
    states = readable_states(rooms.filter(status__in=IN_PLAY).only("code", "state"))
    owing = [
        state.id
        for state in states.values()
        if any(state.players.person(owed.seat) == str(player_id) for owed in state.owed)
    ]
    return Room.objects.filter(id__in=owing)


def roster_of(*states: State) -> Roster:
    sockets = socket_store.live_sockets().filter(room__in=[state.id for state in states])
    people = _people(state.players for state in states)
    online = sockets.filter(player__in=map(UUID, people)).values_list("room", "player")
    return Roster(names_of(people), frozenset((str(room), str(player)) for room, player in online))


def events_after(state: State, after: int, until: int | None = None) -> list[SentEvent]:
    """The events up to `until`, or up to this state's `seq`, so that the two describe the same moment."""
    until = min(state.seq, until or state.seq)
    if after >= until:
        return []
    return with_names(store.load_events(state.id, after, until))


def with_names(events: Sequence[Event], known: Mapping[str, str] | None = None) -> list[SentEvent]:
    names = dict(known or {})
    if unknown := _people(event.players for event in events if isinstance(event, PlayersChanged)) - set(
        names
    ):
        names |= names_of(unknown)
    return [show_event(event, names) for event in events]


def readable_states(rooms: Iterable[Room]) -> dict[str, State]:
    """Each room's state by its code, leaving out any that is damaged or from a newer release."""
    states = {}
    for room in rooms:
        try:
            states[room.code] = room.load()
        except (NewerFormat, ValueError, LookupError, TypeError) as error:
            logger.error("Room %s cannot be read: %s", room.code, type(error).__name__)
    return states


def _people(seatings: Iterable[Seating]) -> set[str]:
    return {person for seating in seatings for seat in SEATS if (person := seating.person(seat))}
