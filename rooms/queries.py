from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Player
from games.queries import names_of
from games.runtime import clock
from mastermind.room.events import EVENT_FORMAT, Event, PlayersChanged
from mastermind.room.state import IN_PLAY, SEATS, Seating, State, Status
from rooms.models import LoggedEvent, OpenSocket, Room
from rooms.projection import Roster, SentEvent, show_event

LIVE: tuple[Status, ...] = ("lobby", *IN_PLAY)


def rooms_of(player_id: UUID) -> QuerySet[Room]:
    return Room.objects.filter(Q(host=player_id) | Q(guest=player_id))


def live_sockets() -> QuerySet[OpenSocket]:
    return OpenSocket.objects.filter(process__expires_at__gt=clock.now())


def roster_of(*states: State) -> Roster:
    sockets = live_sockets().filter(room__in=[state.id for state in states])
    people = _people(state.players for state in states)
    online = sockets.filter(player__in=map(UUID, people)).values_list("room", "player")
    return Roster(names_of(people), frozenset((str(room), str(player)) for room, player in online))


def events_after(state: State, after: int) -> list[SentEvent]:
    """Up to this state's `seq`, so that the two describe the same moment."""
    if after >= state.seq:
        return []
    log = LoggedEvent.objects.filter(room=UUID(state.id), seq__gt=after, seq__lte=state.seq).order_by("seq")
    return with_names([EVENT_FORMAT.load(body) for body in log.values_list("body", flat=True)])


def with_names(events: Sequence[Event]) -> list[SentEvent]:
    people = _people(event.players for event in events if isinstance(event, PlayersChanged))
    names = names_of(people) if people else {}
    return [show_event(event, names) for event in events]


def room_pulses(rooms: QuerySet[Room]) -> list[tuple[str, int, bool, bool]]:
    """Each room's code and `seq`, and whether its host and its guest are online."""
    here = live_sockets().filter(room=OuterRef("id"))
    pulses = rooms.annotate(
        host_online=Exists(here.filter(player=OuterRef("host"))),
        guest_online=Exists(here.filter(player=OuterRef("guest"))) | ~Q(bot_level=""),
    )
    return list(pulses.values_list("code", "seq", "host_online", "guest_online"))


def shut_out_players(process_id: UUID) -> dict[str, bool]:
    """Those with a socket on this process who may no longer have one, and whether each is banned."""
    players = Player.objects.filter(sockets__process=process_id).exclude(banned_at=None, deleted_at=None)
    return {str(key): deleted is None for key, deleted in players.values_list("id", "deleted_at")}


def _people(seatings: Iterable[Seating]) -> set[str]:
    return {person for seating in seatings for seat in SEATS if (person := seating.person(seat))}
