"""The app's hand-written SQL."""

from rooms.store.rooms import (
    Loaded,
    count_live,
    insert,
    live_codes,
    load,
    load_events,
    outages_after,
    record_verdict,
    swap,
    try_loading,
)
from rooms.store.sockets import (
    Mark,
    add_round_trips,
    add_socket,
    audience_of,
    count_sockets,
    live_sockets,
    marks_changed_since,
    marks_of,
    remove_sockets,
)

__all__ = [
    "Loaded",
    "Mark",
    "add_round_trips",
    "add_socket",
    "audience_of",
    "count_live",
    "count_sockets",
    "insert",
    "live_codes",
    "live_sockets",
    "load",
    "load_events",
    "marks_changed_since",
    "marks_of",
    "outages_after",
    "record_verdict",
    "remove_sockets",
    "swap",
    "try_loading",
]
