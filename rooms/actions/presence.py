"""Which sockets are open. Each process holds one lease for all of its own, so a dead one's lapse together."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings

from games.actions.players import acting
from games.runtime import clock
from games.runtime.bus import bus
from mastermind.instants import DAY, SECOND
from mastermind.refusal import Refusal
from rooms.models import OpenSocket, Process
from rooms.queries import live_sockets

LEASE = 8 * SECOND
KEEP_LAPSED = DAY  # A process that was only cut off finds its sockets still listed.


@dataclass(slots=True)
class Visit:
    """One socket of one player on one room."""

    id: UUID
    code: str
    room_id: str
    player_id: str
    is_over: bool = False


def renew_lease(process_id: UUID, answered_until: int) -> None:
    expires_at = clock.now() + LEASE
    if not Process.objects.filter(id=process_id).update(expires_at=expires_at, answered_until=answered_until):
        Process.objects.filter(expires_at__lt=expires_at - KEEP_LAPSED).delete()
        Process.objects.create(id=process_id, expires_at=expires_at, answered_until=answered_until)


def end_lease(process_id: UUID) -> None:
    Process.objects.filter(id=process_id).delete()


def arrive(process_id: UUID, visit: Visit) -> None:
    most = settings.MAX_OPEN_SOCKETS
    with acting(visit.player_id) as player:
        if most and live_sockets().filter(player=player).exclude(id=visit.id).count() >= most:
            raise Refusal("rate_limited", f"A player may have {most} sockets open. Close one.", retry_after=5)
        row = OpenSocket(id=visit.id, process_id=process_id, room_id=visit.room_id, player=player)
        OpenSocket.objects.bulk_create([row], ignore_conflicts=True)
    if visit.is_over:
        # The database was so slow that the socket gave up, and its departure may have come first.
        return depart([visit])
    return bus.publish({"kind": "presence", "code": visit.code})


def depart(visits: Sequence[Visit]) -> None:
    OpenSocket.objects.filter(id__in=[visit.id for visit in visits]).delete()
    for code in {visit.code for visit in visits}:
        bus.publish({"kind": "presence", "code": code})
