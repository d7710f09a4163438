"""Points in time: whole milliseconds since 1970 in the code, and RFC 3339 in UTC in the API."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, WithJsonSchema

SECOND = 1000
DAY = 86_400 * SECOND
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def to_datetime(instant: int) -> datetime:
    return _EPOCH + instant * _MILLISECOND


def from_datetime(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


@lru_cache(4096)  # A room's timestamps are sent again in each of its snapshots.
def to_text(instant: int) -> str:
    return to_datetime(instant).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _read(value: object) -> object:
    if not isinstance(value, str):
        return value
    moment = datetime.fromisoformat(value)
    if moment.tzinfo is None:
        raise ValueError("a time needs its zone")
    return from_datetime(moment)


Instant = Annotated[
    int,
    BeforeValidator(_read),
    PlainSerializer(to_text),
    WithJsonSchema({"type": "string", "format": "date-time", "examples": ["2026-01-31T18:30:00.000Z"]}),
]
