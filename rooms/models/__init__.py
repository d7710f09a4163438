from rooms.models.rematches import RematchOffer
from rooms.models.rooms import (
    Complaint,
    Dispute,
    Front,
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
    "Front",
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
