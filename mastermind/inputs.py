"""The one strict reader for whatever a user sends: request bodies, socket frames and files."""

import math
import unicodedata
from typing import Annotated, Any, TypeVar, cast

import orjson
import regex
import webencodings
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
)
from pydantic_core import ErrorDetails

from mastermind.pegs import COLORS, Pegs
from mastermind.refusal import BadValue, FieldError, FieldErrorCode, Refusal, invalid_request
from mastermind.rule_sets import MAX_HOLES, MIN_HOLES

MAX_BYTES = 16 * 1024
MAX_REASON = 1000
BAD_ENCODING = "not Unicode text in UTF-8, or in UTF-16 with a byte-order mark"
# A text may hold this many code points for each character of its limit. The longest emoji has ten.
CODE_POINTS_PER_CHARACTER = 10
_GRAPHEME = regex.compile(r"\X")
_BASE = regex.compile(r"[^\p{M}\p{Cf}\p{Emoji_Modifier}]")
_BASES_PER_CHARACTER = 4  # As in the emoji of a family.
# These take up room but draw nothing: Hangul fillers, and the blanks of Braille, music and hieroglyphs.
BLANKS = r"\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442"
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{Cf}\p{Co}\p{NChar}\p{M}\s" + BLANKS + "]")
_MAX_ERRORS = 10
_MAX_QUOTE = 40
_FLOAT_AND_NULL = frozenset((float, type(None)))
# Our code for each type of Pydantic error. Any other is `wrong_type`.
_FIELD_CODES: dict[str, FieldErrorCode] = {
    "missing": "missing",
    "extra_forbidden": "unknown_field",
    "string_pattern_mismatch": "bad_format",
    "uuid_parsing": "bad_format",
    "string_too_short": "too_short",
    "string_too_long": "too_long",
    "too_short": "too_short",
    "too_long": "too_long",
    "greater_than_equal": "too_small",
    "less_than_equal": "too_large",
    "literal_error": "not_allowed",
    "value_error": "not_allowed",
}


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True)


BodyT = TypeVar("BodyT", bound=Body)


def quote(text: str) -> str:
    """Shortens and escapes a user's text, for use in an error message."""
    return repr(text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE] + "…")


def fold(value: object) -> object:
    """Trims and lower-cases a keyword. Any other type is left for validation to refuse."""
    return value.strip().lower() if isinstance(value, str) else value


def int_if_whole(value: object) -> object:
    """Turns 1.0 into 1. JSON Schema counts it as an integer, and some programs write every number so."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def is_blank(text: str) -> bool:
    return not _VISIBLE.search(text)


def count_characters(text: str) -> int:
    """The characters that a reader sees: a letter with its marks is one, and so is a conjunct or an emoji.

    Unicode counts any chain of joined letters as one grapheme, however wide. Here a long one is several.
    """
    bases = (len(_BASE.findall(grapheme)) for grapheme in _GRAPHEME.findall(text))
    return sum(max(1, math.ceil(count / _BASES_PER_CHARACTER)) for count in bases)


def require_at_most(characters: int, text: str) -> str:
    if len(text) > (code_points := characters * CODE_POINTS_PER_CHARACTER):
        limits = f"{characters:,} characters and {code_points:,} code points"
        raise BadValue("too_long", f"may have {limits}, not {len(text):,} code points")
    if len(text) > characters and (count := count_characters(text)) > characters:
        raise BadValue("too_long", f"may have {characters:,} characters, not {count:,}")
    return text


def at_most(characters: int) -> AfterValidator:
    """Limits a field of text by the characters that a reader sees."""
    return AfterValidator(lambda text: require_at_most(characters, text))


def at_most_schema(characters: int) -> dict[str, Any]:
    """Describes `at_most` in JSON Schema, where `maxLength` counts code points."""
    return {
        "maxLength": characters * CODE_POINTS_PER_CHARACTER,
        "description": f"Up to {characters:,} characters, counted as a reader sees them.",
    }


def _printable(text: str) -> str:
    if any(unicodedata.category(letter) == "Cc" and letter not in "\t\r\n" for letter in text):
        raise BadValue("bad_character", "control characters are not allowed")
    return text


def _read_pegs(value: object) -> Pegs:
    """The game's rule set checks the row's length and colours, once the game is known."""
    if not isinstance(value, list | tuple) or not all(isinstance(peg, str) for peg in value):
        raise BadValue("wrong_type", "should be an array of colour names")
    for peg in value:
        if fold(peg) not in COLORS:
            known = f"Each rule set has some of {', '.join(COLORS)}."
            raise Refusal("invalid_pegs", f"{quote(peg)} is not a colour. {known}")
    return cast(Pegs, tuple(fold(peg) for peg in value))


Keyword = BeforeValidator(fold)
Ordinal = Annotated[int, Field(ge=1, le=2**31 - 1, examples=[1])]
Reason = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1),
    at_most(MAX_REASON),
    AfterValidator(_printable),
    Field(examples=["Every guess was perfect."], json_schema_extra=at_most_schema(MAX_REASON)),
]
PegsInput = Annotated[
    Pegs,
    BeforeValidator(_read_pegs),
    WithJsonSchema(
        {
            "type": "array",
            "items": {"type": "string", "enum": list(COLORS)},
            "minItems": MIN_HOLES,
            "maxItems": MAX_HOLES,
            "description": "A colour for each hole. Letter case and surrounding spaces are ignored.",
            "examples": [["red", "orange", "yellow", "green"]],
        }
    ),
]


def read_text(raw: bytes) -> str:
    """Decodes UTF-8, or UTF-16 with a byte-order mark. Raises UnicodeError for anything else."""
    text: str = webencodings.decode(raw, webencodings.UTF8, errors="strict")[0]
    if "\0" in text:  # UTF-32, or UTF-16 without its mark, may decode with no error, but has null characters.
        raise UnicodeError
    return text


def read_object(raw: bytes) -> dict[str, Any]:
    """Reads a JSON object."""
    try:
        value = orjson.loads(read_text(raw))
    except UnicodeError:
        raise invalid_request("unreadable", f"This is {BAD_ENCODING}. Encode it as UTF-8.") from None
    except orjson.JSONDecodeError as error:
        raise invalid_request("unreadable", f"This is not valid JSON: {error}.") from None
    if not isinstance(value, dict):
        raise invalid_request("unreadable", "This is JSON, but not an object.")
    return value


def read_body(kind: type[BodyT], fields: dict[str, Any]) -> BodyT:
    if not _FLOAT_AND_NULL.isdisjoint(map(type, fields.values())):
        fields = {
            name: int_if_whole(value) for name, value in fields.items() if not _is_left_out(kind, name, value)
        }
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
