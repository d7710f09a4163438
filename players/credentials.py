"""Tokens, link codes and recovery keys: making them, and hashing them as people type them."""

import secrets
import unicodedata

from django.utils.crypto import salted_hmac

from core.clock import CHANCE
from core.digests import token_hash
from mastermind.room.codes import draw_code

_LINK_CODE_LETTERS = 10
_KEY_DIGITS = 32  # 128 bits.
_LOOK_ALIKE_DIGITS = str.maketrans("OIL", "011")


def random_secret() -> str:
    return secrets.token_hex(32)


def derive_secret(*parts: object) -> str:
    """A secret that is the same for the same parts, so a retry can be given it again without storing it.

    One of the parts must itself be a secret that the sender holds, or others could ask for it too.
    """
    return salted_hmac(__name__, "|".join(map(str, parts)), algorithm="sha256").hexdigest()


def random_link_code() -> str:
    return draw_code(CHANCE, _LINK_CODE_LETTERS)


def as_recovery_key(secret: str) -> str:
    return "-".join(secret[start : start + 4] for start in range(0, _KEY_DIGITS, 4)).upper()


def link_code_hash(typed: str) -> str:
    return token_hash(_normalize(typed))


def recovery_key_hash(typed: str) -> str:
    return token_hash(_normalize(typed).translate(_LOOK_ALIKE_DIGITS))


def _normalize(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
