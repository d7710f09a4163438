from typing import Any

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from core.pruning import Ages, Prunable
from mastermind.room.state import IN_PLAY
from rooms.models import Dispute, KeepingDevice, Room, RoomOutage, RoundTrips
from rooms.queries import LIVE
from rooms.socket_store import live_sockets


def prunable(ages: Ages) -> list[Prunable]:
    in_live_room = Exists(Room.objects.filter(id=OuterRef("room_id"), status__in=LIVE))
    return [
        Prunable("round trips", RoundTrips.objects.filter(~in_live_room), "room_id"),
        Prunable("keeping devices", KeepingDevice.objects.filter(~in_live_room), "room_id"),
        *(
            Prunable(name, Room.objects.filter(condition))
            for name, condition in _prunable_rooms(ages).items()
        ),
        Prunable(
            "outages of single rooms", RoomOutage.objects.filter(end__lt=outages_needed_since(ages.cutoff))
        ),
    ]


def reasons_to_keep(ages: Ages) -> list[QuerySet[Any]]:
    player = OuterRef("id")
    staying = Room.objects.filter(*(~condition for condition in _prunable_rooms(ages).values()))
    return [staying.filter(host=player), staying.filter(guest=player), live_sockets().filter(player=player)]


def _prunable_rooms(ages: Ages) -> dict[str, Q]:
    conditions = {"closed rooms": _old_rooms("closed", ages.cutoff)}
    if ages.finished_cutoff is not None:
        conditions["finished games"] = _old_rooms("finished", ages.finished_cutoff)
    return conditions


def _old_rooms(status: str, cutoff: int) -> Q:
    disputed = Exists(Dispute.objects.filter(room=OuterRef("id")))
    watched = Exists(live_sockets().filter(room=OuterRef("id")))
    return Q(~disputed, ~watched, status=status, changed_at__lt=cutoff)


def outages_needed_since(cutoff: int) -> int:
    """A game that has not changed since an outage has yet to be given that time back."""
    playing = Room.objects.filter(wake_at__isnull=False, status__in=IN_PLAY)
    return min(cutoff, int(playing.aggregate(since=Min("changed_at", default=cutoff))["since"]))
