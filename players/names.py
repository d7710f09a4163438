"""Players' names: any script, but nothing that hides, spills over its row, impersonates or is blocked."""

import unicodedata
from collections import Counter
from functools import cache
from itertools import product
from random import Random
from typing import Annotated

import regex
from django.conf import settings
from pydantic import AfterValidator, WithJsonSchema

from core.blanks import is_blank
from mastermind.refusal import BadValue, FieldErrorCode
from mastermind.solver.bots import LEVELS
from players.models import DELETED_NAME, NAME_LENGTH
from players.spelling import Words

_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]")
# An invisible character between two marks does not end their stack.
_STACK = regex.compile(r"[\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]+")
_STACKING_MARK = regex.compile(r"(?V1)[[\p{Mn}\p{Me}]--\p{Default_Ignorable_Code_Point}]")
# These scripts put more on one letter, but spread it above, below and inside.
_RICH_MARKS = regex.compile(r"[\p{Tibetan}\p{Myanmar}\p{Khmer}\p{Hebrew}\u064b-\u0655\u0670]+")
_MOST_MARKS, _MOST_RICH_MARKS, _MOST_OF_ONE_MARK = 3, 5, 2

_PAIRS_LIKE_A_LETTER = {"m": ("m", "rn"), "d": ("d", "cl")}
_RESERVED = Words(
    "".join(spelling)
    for name in (DELETED_NAME, *(f"{level} bot" for level in LEVELS))
    for spelling in product(*(_PAIRS_LIKE_A_LETTER.get(letter, letter) for letter in name.lower()))
)

_MOODS = ("Bold", "Bright", "Calm", "Clever", "Eager", "Keen", "Lucky", "Merry", "Nimble", "Quiet", "Swift")
_ANIMALS = ("Badger", "Crane", "Fox", "Heron", "Lynx", "Marten", "Otter", "Owl", "Panda", "Raven", "Seal")
_DRAWN = regex.compile(r"\L<moods> \L<animals> \d\d|\d{8}", moods=_MOODS, animals=_ANIMALS)
_DRAWS = 50


def clean_name(typed: str) -> str:
    """A player's name as it is stored. Raises BadValue, with the reason, if it is not allowed."""
    name = legible_name(typed)
    if _RESERVED.make_up(name):
        raise BadValue("reserved", "this name is too like a bot's or a deleted player's")
    if _is_blocked(name):
        raise BadValue("not_allowed", "this name holds a word that is not allowed here")
    return name


def legible_name(typed: str) -> str:
    """Any name that is shown in a row: it can be seen, and leaves the text around it alone."""
    name = unicodedata.normalize("NFC", typed).strip()
    if not 1 <= len(name) <= NAME_LENGTH:
        code: FieldErrorCode = "too_long" if name else "too_short"
        raise BadValue(code, f"a name has 1 to {NAME_LENGTH} characters, not {len(name)}")
    if control := _CONTROL.search(name):
        raise BadValue("bad_character", f"a name cannot hold the control character U+{ord(control[0]):04X}")
    if is_blank(name):
        raise BadValue("too_short", "a name needs a visible character")
    if any(map(_is_too_tall, _STACK.findall(unicodedata.normalize("NFD", name)))):
        raise BadValue("bad_character", "a name cannot stack so many marks on one letter")
    return name


def draw_name(chance: Random) -> str:
    for _ in range(_DRAWS):
        name = f"{chance.choice(_MOODS)} {chance.choice(_ANIMALS)} {chance.randint(10, 99)}"
        if not _is_blocked(name):
            return name
    # Nearly all of our words are blocked, and no list holds every number.
    while _is_blocked(name):
        name = str(chance.randrange(10**7, 10**8))
    return name


def is_drawn(name: str) -> bool:
    """Whether `draw_name` could have made it."""
    return bool(_DRAWN.fullmatch(name))


def _is_too_tall(stack: str) -> bool:
    marks = "".join(_STACKING_MARK.findall(stack))
    most = _MOST_RICH_MARKS if _RICH_MARKS.fullmatch(marks) else _MOST_MARKS
    return len(marks) > most or any(count > _MOST_OF_ONE_MARK for count in Counter(marks).values())


def _is_blocked(name: str) -> bool:
    return _blocked_words(settings.BLOCKED_WORDS).occur_in(name)


@cache
def _blocked_words(lines: tuple[str, ...]) -> Words:
    return Words(lines)


Name = Annotated[
    str,
    AfterValidator(clean_name),
    WithJsonSchema(
        {
            "type": "string",
            "minLength": 1,
            "description": f"1 to {NAME_LENGTH} characters once trimmed, in any script. Refused: control "
            "characters, a blank look, towers of marks, a bot's name, and words that the operator blocks.",
            "examples": ["Swift Otter"],
        }
    ),
]
