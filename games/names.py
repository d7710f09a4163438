"""Players' names: any script, but nothing that can hide or reorder the text around it."""

import unicodedata
from random import Random
from typing import Annotated

from pydantic import AfterValidator, WithJsonSchema

from games.models import NAME_LENGTH

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_INVISIBLE_CATEGORIES = ("Cf", "Mn", "Me", "Zs")
_MOODS = ("Bold", "Bright", "Calm", "Clever", "Eager", "Keen", "Lucky", "Merry", "Nimble", "Quiet", "Swift")
_ANIMALS = ("Badger", "Crane", "Fox", "Heron", "Lynx", "Marten", "Otter", "Owl", "Panda", "Raven", "Seal")


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if not 1 <= len(name) <= NAME_LENGTH:
        raise ValueError(f"a name has 1 to {NAME_LENGTH} characters, not {len(name)}")
    for letter in name:
        if letter in _DIRECTION_OVERRIDES or unicodedata.category(letter) in _CONTROL_CATEGORIES:
            raise ValueError(f"a name cannot hold the control character U+{ord(letter):04X}")
    if all(unicodedata.category(letter) in _INVISIBLE_CATEGORIES for letter in name):
        raise ValueError("a name needs a visible character")
    return name


def draw_name(chance: Random) -> str:
    return f"{chance.choice(_MOODS)} {chance.choice(_ANIMALS)} {chance.randint(10, 99)}"


Name = Annotated[
    str,
    AfterValidator(clean_name),
    WithJsonSchema(
        {
            "type": "string",
            "minLength": 1,
            "description": f"1 to {NAME_LENGTH} characters once trimmed, with no control characters.",
            "examples": ["Swift Otter"],
        }
    ),
]
