"""Telling when the service was away, from gaps in the pulse that every process keeps."""

from mastermind.room.draft import Outage
from mastermind.room.state import IN_PLAY
from rooms import models
from rooms.store import Loaded

BEAT_SECONDS = 0.5
SHORTEST_OUTAGE_MS = 2000


def outages_missed(loaded: Loaded, now: int) -> tuple[Outage, ...]:
    """The outages since the room last changed, with one that no process has noticed yet."""
    state = loaded.state
    if loaded.beat_at is None or state.status not in IN_PLAY:
        return ()
    gaps = [(loaded.beat_at, now)]
    if (loaded.last_outage_end or 0) > state.changed_at:
        recorded = models.Outage.objects.filter(end__gt=state.changed_at, end__lte=loaded.beat_at)
        gaps[:0] = recorded.order_by("end").values_list("start", "end")
    clipped = (Outage(max(start, state.changed_at), end) for start, end in gaps)
    return tuple(gap for gap in clipped if gap.start < now and gap.end - gap.start > SHORTEST_OUTAGE_MS)
