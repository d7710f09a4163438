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
    "Room",
    "RoundTrips",
    "Ruling",
    "Verdict",
]
