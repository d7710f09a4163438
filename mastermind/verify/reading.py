"""From the bytes of a saved `/events` reply to events."""

from dataclasses import dataclass, fields
from typing import Any

import orjson
from pydantic import ValidationError

from mastermind.inputs import field_error, quote, read_object
from mastermind.refusal import Refusal
from mastermind.room.events import EVENT_KINDS, EVENT_SHAPE, Event

_HOW_TO_SAVE = "Save the reply of GET /api/v1/rooms/CODE/events?after=0."
_FIELDS = {kind.type: [field.name for field in fields(kind)] for kind in EVENT_KINDS}


class NotATranscript(Exception):
    pass


@dataclass(frozen=True)
class Transcript:
    events: tuple[Event, ...]
    seq: int


def read_transcript(raw: bytes) -> Transcript:
    try:
        reply = read_object(raw)
    except Refusal as refusal:
        raise NotATranscript(f"{refusal.detail} {_HOW_TO_SAVE}") from None
    if isinstance(reply.get("detail"), str):
        raise NotATranscript(f"This is an error reply: {quote(reply['detail'])}. {_HOW_TO_SAVE}")
    entries, seq = reply.get("events"), reply.get("seq")
    if not (isinstance(entries, list) and entries and type(seq) is int):
        raise NotATranscript(f"It needs a list of `events` and a `seq`. {_HOW_TO_SAVE}")
    return Transcript(tuple(_read_event(place, entry) for place, entry in enumerate(entries, start=1)), seq)


def _read_event(place: int, entry: Any) -> Event:
    if not isinstance(entry, dict) or not isinstance(entry.get("type"), str):
        raise NotATranscript(f"Entry {place} of `events` is not an event.")
    if entry["type"] not in _FIELDS:
        kind = quote(entry["type"])
        raise NotATranscript(f"Event {place} has the unknown type {kind}. A newer release may know it.")
    if missing := [name for name in _FIELDS[entry["type"]] if name not in entry]:
        raise NotATranscript(f"Event {place} has no {', '.join(missing)}.")
    try:
        return EVENT_SHAPE.validate_json(orjson.dumps(entry), strict=True)
    except orjson.JSONEncodeError:
        raise NotATranscript(f"Event {place} is nested too deeply.") from None
    except ValidationError as error:
        problem = field_error(error.errors()[0])
        raise NotATranscript(f"Event {place}, at {problem.pointer}: {problem.detail}.") from None
