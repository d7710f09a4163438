from typing import Any

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from core.pruning import Ages, Prunable
from mastermind.room.state import IN_PLAY
from players.models import Listener
from rooms.models import Dispute, KeepingDevice, Outage, Process, Room, RoundTrips
from rooms.queries import LIVE, live_listeners, live_sockets
from rooms.timeouts.heartbeat import KEEP_LAPSED


def prunable(ages: Ages) -> list[Prunable]:
    in_live_room = Exists(Room.objects.filter(id=OuterRef("room_id"), status__in=LIVE))
    return [
        Prunable("round trips", RoundTrips.objects.filter(~in_live_room), "room_id"),
        Prunable("keeping devices", KeepingDevice.objects.filter(~in_live_room), "room_id"),
        *(Prunable(name, Room.objects.filter(condition)) for name, condition in _doomed(ages).items()),
        Prunable("outages", _spent_outages(ages.cutoff)),
        Prunable("dead processes", Process.objects.filter(expires_at__lt=ages.now - KEEP_LAPSED)),
        Prunable("dead listeners", Listener.objects.exclude(process_id__in=Process.objects.values("id"))),
    ]


def reasons_to_keep(ages: Ages) -> list[QuerySet[Any]]:
    player = OuterRef("id")
    staying = Room.objects.filter(*(~condition for condition in _doomed(ages).values()))
    sockets = [live_sockets().filter(player=player), live_listeners().filter(player=player)]
    return [staying.filter(host=player), staying.filter(guest=player), *sockets]


def _doomed(ages: Ages) -> dict[str, Q]:
    doomed = {"closed rooms": _old_rooms("closed", ages.cutoff)}
    if ages.finished_cutoff is not None:
        doomed["finished games"] = _old_rooms("finished", ages.finished_cutoff)
    return doomed


def _old_rooms(status: str, cutoff: int) -> Q:
    disputed = Exists(Dispute.objects.filter(room=OuterRef("id")))
    watched = Exists(live_sockets().filter(room=OuterRef("id")))
    return Q(~disputed, ~watched, status=status, changed_at__lt=cutoff)


def _spent_outages(cutoff: int) -> QuerySet[Outage]:
    # A game that has not moved since an outage has yet to be given that time back.
    playing = Room.objects.filter(wake_at__isnull=False, status__in=IN_PLAY)
    stillest = playing.aggregate(since=Min("changed_at", default=cutoff))["since"]
    return Outage.objects.filter(end__lt=min(cutoff, stillest))
