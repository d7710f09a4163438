"""The frames that every kind of socket has, and how any frame is read and written."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, TypeAdapter

from core.api.problems import as_problem
from mastermind.inputs import Body, fold, quote, read_object, require_small
from mastermind.instants import Instant
from mastermind.refusal import ErrorCode, FieldError, Refusal, invalid_field, invalid_request

FrameId = str | int | float
Send = Callable[[str], Awaitable[None]]


class Pong(Body):
    """The answer to a ping. Send it at once: the round trip is credited to your clock."""

    nonce: Annotated[str, Field(examples=["5d1f0c9a7b3e2486"])]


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
    code: ErrorCode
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


def write(frame: Any) -> str:
    return _shape(frame.__class__).dump_json(frame).decode()


@cache
def _shape(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def error_frame(frame_id: FrameId | None, refusal: Refusal) -> Error:
    problem = as_problem(refusal)
    errors = problem.get("errors", [])
    return Error(frame_id, problem["status"], refusal.code, refusal.detail, errors, refusal.retry_after)


def read_frame(text: str | None) -> tuple[FrameId | None, dict[str, Any]]:
    """A frame's id, and the rest of its fields."""
    if text is None:
        raise invalid_request("unreadable", "Send JSON in text frames, not binary ones.")
    raw = text.encode()
    require_small(len(raw))
    fields = read_object(raw)
    frame_id = fields.pop("id", None)
    if frame_id is not None and type(frame_id) not in get_args(FrameId):
        raise invalid_field("id", "wrong_type", "should be a string or a number")
    return frame_id, fields


def take_kind(fields: dict[str, Any], kinds: Mapping[str, type[Body]]) -> type[Body]:
    name = fold(fields.pop("type", None))
    if not isinstance(name, str):
        raise invalid_field(
            "type", "missing" if name is None else "wrong_type", "every frame needs one, as a string"
        )
    if name not in kinds:
        raise invalid_field("type", "not_allowed", f"{quote(name)} is not one of {', '.join(kinds)}")
    return kinds[name]
