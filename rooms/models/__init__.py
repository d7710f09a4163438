from rooms.models.rematches import RematchOffer
from rooms.models.rooms import (
    Complaint,
    Dispute,
    KeepingDevice,
    LoggedEvent,
    OpenSocket,
    Outage,
    Process,
    Pulse,
    Room,
    RoundTrips,
    Ruling,
    Verdict,
)

__all__ = [
    "Complaint",
    "Dispute",
    "KeepingDevice",
    "LoggedEvent",
    "OpenSocket",
    "Outage",
    "Process",
    "Pulse",
    "RematchOffer",
    "Room",
    "RoundTrips",
    "Ruling",
    "Verdict",
]
