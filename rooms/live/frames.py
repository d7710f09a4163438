"""The socket's frames, apart from events and commands."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from core.sockets.frames import Ack, Error, Ping, Pong
from mastermind.inputs import Body
from mastermind.room.commands import PLAYER_COMMANDS
from mastermind.room.state import Seat
from rooms.projection import NamedPlayers, RoomView


class Hello(Body):
    """The first frame, within 10 seconds."""

    token: Annotated[str, Field(examples=["the token from POST /players"])]
    after: Annotated[int, Field(ge=0)] | None = None
    """The last `seq` that you have. By default, the room's."""
    snapshots: bool = False
    """Whether to send the whole room after each command's events."""


@dataclass(frozen=True)
class Welcome:
    """The reply to `hello`. Events that follow with `seq` up to `room.seq` are already part of `room`."""

    room: RoomView
    type: Literal["welcome"] = "welcome"


@dataclass(frozen=True)
class Snapshot:
    """The room after a command's events or a `players` frame, if `hello` asked for snapshots."""

    room: RoomView
    type: Literal["room"] = "room"


@dataclass(frozen=True)
class Presence:
    """A seat's first socket opened or its last one closed. Not an event, and not stored."""

    seat: Seat
    online: bool
    type: Literal["presence"] = "presence"


@dataclass(frozen=True)
class PlayersRenamed:
    """A seated player was renamed or deleted. Not an event, and not stored."""

    players: NamedPlayers
    type: Literal["players"] = "players"


ServerFrame = Welcome | Snapshot | Ack | Error | Ping | Presence | PlayersRenamed
CLIENT_FRAMES: dict[str, type[Body]] = {"hello": Hello, "pong": Pong, **PLAYER_COMMANDS}
