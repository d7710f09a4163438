"""Parses a saved reply of `/events`."""

from dataclasses import dataclass
from typing import Any

import orjson
from pydantic import ValidationError

from mastermind.inputs import field_error, int_if_whole, quote, read_object
from mastermind.refusal import Refusal
from mastermind.room.events import EVENT_KINDS, EVENT_SHAPE, Event
from mastermind.room.state import FIRST_EDITION, LATEST_EDITION

_HOW_TO_SAVE = "Save the reply of GET /api/v1/rooms/CODE/events?after=0."
_FIELDS = {kind.type: kind.sent_fields() for kind in EVENT_KINDS}


class NotATranscript(Exception):
    pass


class UnknownEdition(NotATranscript):
    """The game was played under an edition of the rules that this release does not have."""


@dataclass(frozen=True)
class SavedGame:
    events: tuple[Event, ...]
    seq: int


def read_transcript(raw: bytes) -> SavedGame:
    try:
        reply = read_object(raw)
    except Refusal as refusal:
        raise NotATranscript(f"{refusal.detail} {_HOW_TO_SAVE}") from None
    if "events" not in reply and isinstance(reply.get("detail"), str):
        raise NotATranscript(f"This is an error reply: {quote(reply['detail'])}. {_HOW_TO_SAVE}")
    entries, seq = reply.get("events"), int_if_whole(reply.get("seq"))
    if not (isinstance(entries, list) and entries and type(seq) is int):
        raise NotATranscript(f"It needs a list of `events` and a `seq`. {_HOW_TO_SAVE}")
    # Check the edition first: a later one may have unknown events, which would give a less useful error.
    for entry in entries:
        if isinstance(entry, dict) and entry.get("type") == "game.started":
            entry["edition"] = _read_edition(entry.get("edition"))
            entry.setdefault("rated", None)
    return SavedGame(tuple(_read_event(place, entry) for place, entry in enumerate(entries, start=1)), seq)


def _read_edition(given: object) -> object:
    edition = FIRST_EDITION if given is None else int_if_whole(given)
    if type(edition) is int and not FIRST_EDITION <= edition <= LATEST_EDITION:
        raise UnknownEdition(
            f"This game was played under edition {edition} of the rules, and this release knows editions "
            f"{FIRST_EDITION} to {LATEST_EDITION}. A newer release may know it."
        )
    return edition


def _read_event(place: int, entry: Any) -> Event:
    if not isinstance(entry, dict) or not isinstance(entry.get("type"), str):
        raise NotATranscript(f"Entry {place} of `events` is not an event.")
    if entry["type"] not in _FIELDS:
        kind = quote(entry["type"])
        raise NotATranscript(f"Event {place} has the unknown type {kind}. A newer release may know it.")
    if missing := [name for name in _FIELDS[entry["type"]] if name not in entry]:
        raise NotATranscript(f"Event {place} has no {', '.join(missing)}.")
    try:
        known = {name: _with_integers(entry[name]) for name in _FIELDS[entry["type"]]}
        # Strict Pydantic builds dataclasses and tuples from JSON, but not from dicts and lists.
        return EVENT_SHAPE.validate_json(orjson.dumps(known), strict=True)
    except (RecursionError, orjson.JSONEncodeError):
        raise NotATranscript(f"Event {place} is nested too deeply.") from None
    except ValidationError as error:
        problem = field_error(error.errors()[0])
        raise NotATranscript(f"Event {place}, at {problem.pointer}: {problem.detail}.") from None


def _with_integers(value: object) -> object:
    if isinstance(value, dict):
        return {name: _with_integers(part) for name, part in value.items()}
    if isinstance(value, list):
        return [_with_integers(part) for part in value]
    return int_if_whole(value)
