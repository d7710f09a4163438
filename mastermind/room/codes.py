"""Room codes: six consonants, so that none spells a word or looks like a digit."""

import re
import unicodedata
from random import Random

ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 6
_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015]")
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")


def draw_code(chance: Random) -> str:
    return "".join(chance.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code that a person meant, whatever its case, spaces and hyphens; None if it cannot be one."""
    code = _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed)).upper()
    return code if _CODE.fullmatch(code) else None
