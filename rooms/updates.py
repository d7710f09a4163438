"""A room's latest events, rendered as frames, to be published to processes and sent to sockets."""

from typing import Literal, NotRequired, TypedDict

from pydantic import TypeAdapter

from mastermind.room.state import IN_PLAY, SEATS, State
from rooms.projection import PlayersChanged, SentEvent, stored_names

_EVENT_SHAPE: TypeAdapter[SentEvent] = TypeAdapter(SentEvent)


class Update(TypedDict):
    """Holds only JSON types, because it is sent through the channel layer."""

    kind: Literal["update"]
    code: str
    seq: int  # Of the last frame.
    frames: list[str]
    in_play: bool
    seated: list[str | None]
    names: NotRequired[dict[str, str]]  # Those in the last `players.changed`, if there is one.


def make_update(code: str, state: State, events: list[SentEvent]) -> Update:
    update = Update(
        kind="update",
        code=code,
        seq=events[-1].seq if events else state.seq,
        frames=[_EVENT_SHAPE.dump_json(event).decode() for event in events],
        in_play=state.status in IN_PLAY,
        seated=[held.id if (held := state.players[seat]) else None for seat in SEATS],
    )
    for event in events:
        if isinstance(event, PlayersChanged):
            update["names"] = stored_names(event.players.host, event.players.guest)
    return update
