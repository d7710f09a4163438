from django.db import transaction
from django.db.models.functions import Greatest

from games.runtime import clock
from mastermind.room.state import IN_PLAY
from rooms.models import Outage, Pulse, Room
from rooms.outages import SHORTEST_OUTAGE_MS


def beat() -> None:
    """Says that the service is up. If nobody has said so lately, records the gap as an outage."""
    now = clock.now()
    if Pulse.objects.filter(id=1, beat_at__gte=now - SHORTEST_OUTAGE_MS).update(
        beat_at=Greatest("beat_at", now)
    ):
        return
    with transaction.atomic():
        pulse, _ = Pulse.objects.select_for_update().get_or_create(id=1, defaults={"beat_at": now})
        if now - pulse.beat_at <= SHORTEST_OUTAGE_MS:
            return
        Outage.objects.create(start=pulse.beat_at, end=now)
        Pulse.objects.filter(id=1).update(beat_at=now, last_outage_end=now)
    # Any later touch would resume a game too; this only tells its players sooner.
    Room.objects.filter(wake_at__gt=now, status__in=IN_PLAY).update(wake_at=now)
