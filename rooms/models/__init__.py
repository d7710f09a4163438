from rooms.models.rematches import RematchOffer
from rooms.models.rooms import (
    Complaint,
    Dispute,
    KeepingDevice,
    LoggedEvent,
    OpenSocket,
    Room,
    RoomOutage,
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
    "RematchOffer",
    "Room",
    "RoomOutage",
    "RoundTrips",
    "Ruling",
    "Verdict",
]
