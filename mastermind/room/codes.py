"""The codes of rooms and contests: consonants alone, so that none spells a word or looks like a digit."""

import re
import unicodedata
from random import Random

ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 6
CONTEST_LENGTH = 8
_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015]")
_LETTERS = re.compile(f"[{ALPHABET}]+")
# Obscenities and slurs that still read without their vowels, or with V for U.
_RUDE = re.compile(
    "F+V?[CKQ][CKQN]|FV[CKQX]|FK[DRS]|PHV?[CK]|[CK]V?NT|SH+T|D[CK]K|DKS|[CK]CK|CVCK|CVM|SV?CK|SLV?T|BTC?H|TWT|WNK|"
    "PV?SS|PNS|PRN|PRCK|VGN|TTS|JZ[MZ]|CLT|DLD|MLF|BDSM|BLWJ|BSTRD|WHR|CRP|DMN|SX[SX]|XXX|WTF|STF|GTF|FFS|"
    "NG[GRZ]|NGS|FG[GST]|DKK|KK[KS]|SPC|SPK|CHNK|GKS|TRNN|RTRD|RPST|NZS|HTLR|KMS"
)


def draw_code(chance: Random, length: int = LENGTH) -> str:
    """A new code, with nothing rude in it."""
    while True:
        code = "".join(chance.choice(ALPHABET) for _ in range(length))
        if not _RUDE.search(code):
            return code


def read_code(typed: str, length: int = LENGTH) -> str | None:
    """The code that a person meant, whatever its case, spaces and hyphens; None if it cannot be one."""
    code = _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed)).upper()
    return code if len(code) == length and _LETTERS.fullmatch(code) else None
