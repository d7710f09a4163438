"""Gives back the time that a player lost on a socket to a frozen process.

Such a socket stays open but delivers nothing, until the client or the proxy gives up on it. The outage
stored when the process's heartbeat stops covers only the first few seconds of that.
"""

from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q

from core import clock
from core.bus import bus
from core.lanes import UPKEEP
from core.outages.models import LEASE, Process
from mastermind.instants import SECOND
from mastermind.room.state import IN_PLAY
from rooms.models import OpenSocket
from rooms.timeouts.arrivals import arrivals

SCAN_SECONDS = 0.5
_LONGEST_STRANDED = 45 * SECOND  # The proxy closes a silent socket after 30 s, and the client then retries.

Reconnection = tuple[str, UUID, int]  # A room's code, a player, and the frozen process's last heartbeat.

_noted: set[Reconnection] = set()


async def give_time_back() -> None:
    global _noted
    reconnections = await UPKEEP.run(find_reconnections, clock.now())
    for code, _, since in reconnections - _noted:
        arrivals.note_failure(code, since)
    # Remembered, so that the time is given back once however often the player reconnects.
    _noted = reconnections | {noted for noted in _noted if noted[2] > clock.now() - _LONGEST_STRANDED}


def find_reconnections(now: int) -> set[Reconnection]:
    """Players in a game who have a socket here, and had one on a process whose heartbeat recently stopped."""
    silent = Process.objects.filter(answered_until=None, expires_at__gt=now + LEASE - _LONGEST_STRANDED)
    reconnections: set[Reconnection] = set()
    for process in silent.exclude(id=bus.process_id):
        seated = Q(player=F("room__host")) | Q(player=F("room__guest"))
        here = OpenSocket.objects.filter(seated, process=bus.process_id, room__status__in=IN_PLAY)
        there = OpenSocket.objects.filter(process=process, room=OuterRef("room"), player=OuterRef("player"))
        for code, player in here.filter(Exists(there)).values_list("room__code", "player"):
            reconnections.add((code, player, process.expires_at - LEASE))
    return reconnections
