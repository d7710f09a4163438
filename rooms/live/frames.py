"""The socket's frames, apart from events and commands."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, TypeAdapter

from games.api.problems import as_problem
from mastermind.inputs import Body, fold, quote, read_object, require_small
from mastermind.instants import Instant
from mastermind.refusal import Code, FieldError, Refusal, invalid_field
from mastermind.room.commands import PLAYER_COMMANDS
from mastermind.room.state import Seat
from rooms.projection import RoomView

FrameId = str | int | float
Send = Callable[[str], Awaitable[None]]


class Hello(Body):
    """The first frame, within 10 seconds."""

    token: Annotated[str, Field(examples=["the token from POST /players"])]
    after: Annotated[int, Field(ge=0)] | None = None
    """The last `seq` that you have. By default, the room's."""
    snapshots: bool = False
    """Whether to send the whole room after each command's events."""


class Pong(Body):
    """The answer to a ping. Send it at once: the round trip is credited to your clock."""

    nonce: Annotated[str, Field(examples=["5d1f0c9a7b3e2486"])]


@dataclass(frozen=True)
class Welcome:
    """The reply to `hello`. Events that follow with `seq` up to `room.seq` are already part of `room`."""

    room: RoomView
    type: Literal["welcome"] = "welcome"


@dataclass(frozen=True)
class Snapshot:
    """The room after a command's events, if `hello` asked for snapshots."""

    room: RoomView
    type: Literal["room"] = "room"


@dataclass(frozen=True)
class Ack:
    """A command succeeded. It comes after the command's events."""

    id: FrameId
    seq: int
    type: Literal["ack"] = "ack"


@dataclass(frozen=True)
class Error:
    """A command or frame was refused. `id` is null if the frame had none. `retry_after` is in seconds."""

    id: FrameId | None
    status: int
    code: Code
    detail: str
    errors: list[FieldError]
    retry_after: int | None
    type: Literal["error"] = "error"


@dataclass(frozen=True)
class Ping:
    """Answer with a `pong` that has the same nonce."""

    nonce: str
    server_time: Instant
    type: Literal["ping"] = "ping"


@dataclass(frozen=True)
class Presence:
    """A seat's first socket opened or its last one closed. Not an event, and not stored."""

    seat: Seat
    online: bool
    type: Literal["presence"] = "presence"


ServerFrame = Welcome | Snapshot | Ack | Error | Ping | Presence
CLIENT_FRAMES: dict[str, type[Body]] = {"hello": Hello, "pong": Pong, **PLAYER_COMMANDS}
_SHAPES: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in get_args(ServerFrame)}


def write(frame: ServerFrame) -> str:
    return _SHAPES[type(frame)].dump_json(frame).decode()


def error_frame(frame_id: FrameId | None, refusal: Refusal) -> Error:
    problem = as_problem(refusal)
    errors = problem.get("errors", [])
    return Error(frame_id, problem["status"], refusal.code, refusal.detail, errors, refusal.retry_after)


def open_envelope(text: str | None) -> tuple[FrameId | None, dict[str, Any]]:
    """A frame's id, and the rest of its fields."""
    if text is None:
        raise Refusal("invalid_request", "Send JSON in text frames, not binary ones.")
    require_small(len(text.encode()))
    fields = read_object(text)
    frame_id = fields.pop("id", None)
    if frame_id is not None and type(frame_id) not in get_args(FrameId):
        raise invalid_field("id", "should be a string or a number")
    return frame_id, fields


def take_kind(fields: dict[str, Any]) -> type[Body]:
    name = fold(fields.pop("type", None))
    if not isinstance(name, str):
        raise invalid_field("type", "every frame needs one, as a string")
    if name not in CLIENT_FRAMES:
        raise invalid_field("type", f"{quote(name)} is not one of {', '.join(CLIENT_FRAMES)}")
    return CLIENT_FRAMES[name]
