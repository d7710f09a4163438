"""Text that shows nothing."""

import regex

# These take up room but draw nothing: Hangul fillers, and the blanks of Braille, music and hieroglyphs.
BLANKS = r"\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442"
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{Cf}\p{Co}\p{NChar}\p{M}\s" + BLANKS + "]")


def is_blank(text: str) -> bool:
    return not _VISIBLE.search(text)
