"""The one strict reader for whatever a user sends: request bodies, socket frames and files."""

import json
from typing import Annotated, Any, TypeVar, cast

import orjson
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic_core import ErrorDetails

from mastermind.pegs import COLORS, HOLES, Pegs
from mastermind.refusal import BadValue, FieldError, FieldErrorCode, Refusal, invalid_request

MAX_BYTES = 16 * 1024
_MAX_ERRORS = 10
_MAX_QUOTE = 40
_LOOSE_TYPES = frozenset((float, type(None)))
# By Pydantic's type of error. Those not listed are about a value's type.
_FIELD_CODES: dict[str, FieldErrorCode] = {
    "missing": "missing",
    "extra_forbidden": "unknown_field",
    "string_pattern_mismatch": "bad_format",
    "uuid_parsing": "bad_format",
    "string_too_short": "too_short",
    "string_too_long": "too_long",
    "greater_than_equal": "too_small",
    "less_than_equal": "too_large",
    "literal_error": "not_allowed",
    "value_error": "not_allowed",
}


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True)


BodyT = TypeVar("BodyT", bound=Body)


def quote(text: str) -> str:
    """A user's text, short and escaped, to stand in a message."""
    return repr(text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE] + "…")


def fold(value: object) -> object:
    """Makes a keyword deaf to letter case and surrounding spaces."""
    return value.strip().lower() if isinstance(value, str) else value


def whole(value: object) -> object:
    """Takes 1.0 for 1, as JSON Schema does, since some programs write every number so."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _read_pegs(value: object) -> Pegs:
    if not isinstance(value, list | tuple) or not all(isinstance(peg, str) for peg in value):
        raise BadValue("wrong_type", "should be an array of colour names")
    if len(value) != HOLES:
        raise Refusal("invalid_pegs", f"A row needs {HOLES} pegs, not {len(value)}.")
    for peg in value:
        if fold(peg) not in COLORS:
            raise Refusal("invalid_pegs", f"{quote(peg)} is not a colour. Use {', '.join(COLORS)}.")
    return cast(Pegs, tuple(fold(peg) for peg in value))


Keyword = BeforeValidator(fold)
Ordinal = Annotated[int, Field(ge=1, le=2**31 - 1, examples=[1])]
PegsInput = Annotated[
    Pegs,
    BeforeValidator(_read_pegs),
    WithJsonSchema(
        {
            "type": "array",
            "items": {"type": "string", "enum": list(COLORS)},
            "minItems": HOLES,
            "maxItems": HOLES,
            "description": "Four colour names. Letter case and surrounding spaces are ignored.",
            "examples": [["red", "orange", "yellow", "green"]],
        }
    ),
]


def read_object(raw: bytes | str) -> dict[str, Any]:
    """A JSON object from text, or from bytes in UTF-8, -16 or -32, with or without a byte-order mark."""
    try:
        text = raw if isinstance(raw, str) else raw.decode(json.detect_encoding(raw))
        value = orjson.loads(text.lstrip("\ufeff"))
    except UnicodeDecodeError:
        raise invalid_request("unreadable", "This is not Unicode text. Encode it as UTF-8.") from None
    except orjson.JSONDecodeError as error:
        raise invalid_request("unreadable", f"This is not valid JSON: {error}.") from None
    if not isinstance(value, dict):
        raise invalid_request("unreadable", "This is JSON, but not an object.")
    return value


def read_body(kind: type[BodyT], fields: dict[str, Any]) -> BodyT:
    if not _LOOSE_TYPES.isdisjoint(map(type, fields.values())):
        fields = {name: whole(value) for name, value in fields.items() if not _is_left_out(kind, name, value)}
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        problems = [problem for problem in error.errors() if problem["type"] != "default_factory_not_called"]
        errors = tuple(map(field_error, problems[:_MAX_ERRORS]))
        detail = "; ".join(f"{e.pointer[1:]}: {e.detail}" if e.pointer else e.detail for e in errors)
        raise Refusal("invalid_request", detail, errors=errors) from None


def _is_left_out(kind: type[Body], name: str, value: object) -> bool:
    """Generated clients write null for an optional field that was not set."""
    return value is None and name in kind.model_fields and not kind.model_fields[name].is_required()


def field_error(problem: ErrorDetails) -> FieldError:
    parts = (str(part)[:_MAX_QUOTE].replace("~", "~0").replace("/", "~1") for part in problem["loc"])
    detail = "unknown field" if problem["type"] == "extra_forbidden" else problem["msg"]
    cause = problem.get("ctx", {}).get("error")
    code = cause.code if isinstance(cause, BadValue) else _FIELD_CODES.get(problem["type"], "wrong_type")
    return FieldError("".join(f"/{part}" for part in parts), detail.removeprefix("Value error, "), code)


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large()


def too_large() -> Refusal:
    return Refusal("too_large", f"A body or frame may hold {MAX_BYTES:,} bytes at most.")
