"""Finding a word in a name, whatever its case, its accents, or the look-alikes that stand for its letters.

A character has several readings: `I` may be an i or an l, and a Cyrillic capital may look like another Latin
letter than its small form does. So no one spelling will do, and a search follows every reading for as long as
it begins one of the words.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex
from anyascii import anyascii
from confusable_homoglyphs.confusables import confusables_data

from core.blanks import BLANKS

_GAP = " "
_BLANK = regex.compile(f"[{BLANKS}]")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
# Not the vowel signs of India and South-East Asia, nor Japanese voicing marks: those make another word.
_ACCENT = regex.compile(
    r"(?V1)[[\p{M}&&[\p{Inherited}\p{Arabic}\p{Hebrew}\p{Cyrillic}]]--[\u3099\u309a]]|\N{ARABIC TATWEEL}"
    r"|(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]\p{M}*)[\p{M}--[\u3099\u309a]]"
)
_SEPARATORS = regex.compile(r"[\s_\p{Pd}]+")
_SPELT_OUT = regex.compile(
    r"(?<![\p{L}\p{N}])[\p{L}\p{N}](?:[^\p{L}\p{N}\p{M}]+[\p{L}\p{N}](?![\p{L}\p{N}]))+"
)
_NOT_IN_A_WORD = regex.compile(r"[^\p{L}\p{N}\p{M}]")
_DISGUISED_LATIN = regex.compile(r"[\p{Latin}\U0001f110-\U0001f189\p{Regional_Indicator}]")
_UNSPACED = r"[\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Tibetan}\p{Line_Break=Complex_Context}\p{So}]"
# Between two letters, a word may end only where a script has no spaces, or as in "BigWord".
_WORD_EDGE = regex.compile(
    r"(?!\p{M})(?:(?<![\p{L}\p{M}])|(?!\p{L})|(?<=\p{Ll})(?=\p{Lu}\p{Ll})"
    rf"|(?<={_UNSPACED})|(?={_UNSPACED}))"
)
# What people type for a letter, which Unicode's table of confusables does not list.
_STAND_INS = {
    "1": "i", "3": "e", "4": "a", "5": "s", "7": "t", "8": "b", "9": "g",
    "@": "a", "$": "s", "!": "i", "|": "i", "€": "e", "¢": "c", "ĸ": "k", "ε": "e", "η": "n", "τ": "t",
}  # fmt: skip


class Words:
    """Words or phrases to look for. A phrase is also found with its spaces left out."""

    def __init__(self, words: Iterable[str]) -> None:
        phrases = {_SEPARATORS.sub(_GAP, _plain(word).casefold()).strip() for word in words} - {""}
        self._words = phrases | {phrase.replace(_GAP, "") for phrase in phrases}
        self._beginnings = {word[:length] for word in self._words for length in range(1, len(word) + 1)}

    def occur_in(self, name: str) -> bool:
        """Whether the name holds one of them as a whole word, be it spelt o u t."""
        plain = _plain(name)
        joined = _SPELT_OUT.sub(lambda letters: _NOT_IN_A_WORD.sub("", letters[0]), plain)
        return bool(self._words) and any(map(self._occur_in, {plain, joined}))

    def make_up(self, name: str) -> bool:
        """Whether the name is one of them and no more, but for spaces, punctuation and symbols."""
        read = {""}
        for character in _plain(name):
            skipped = read if _NOT_IN_A_WORD.match(character) else set()
            read = self._read_on(read, character) | skipped
        return bool(read & self._words)

    def _occur_in(self, text: str) -> bool:
        edges = {edge.start() for edge in _WORD_EDGE.finditer(text)}
        return any(
            end in edges and self._stands_alone(text, start, end)
            for start in edges
            for end in self._ends(text, start)
        )

    def _ends(self, text: str, start: int) -> Iterator[int]:
        read = {""}
        for end, character in enumerate(text[start:], start + 1):
            if not (read := self._read_on(read, character)):
                return
            if read & self._words:
                yield end

    def _stands_alone(self, text: str, start: int, end: int) -> bool:
        """A digit or sign that is read as a letter joins the letters beside it. A number is no word."""
        found, before, after = text[start:end], text[:start][-1:], text[end:][:1]
        if found.casefold() in self._words:
            return not (found.isdecimal() and (before.isdecimal() or after.isdecimal()))
        joins_before = before.isalpha() and not found[0].isalpha()
        joins_after = after.isalpha() and not found[-1].isalpha()
        return not (found.isdecimal() or joins_before or joins_after)

    def _read_on(self, read: set[str], character: str) -> set[str]:
        longer = {so_far + reading for so_far in read for reading in _readings(character)} & self._beginnings
        if _NOT_IN_A_WORD.match(character):
            longer |= {so_far for so_far in read if so_far.endswith(_GAP)}
        return longer


def _plain(text: str) -> str:
    """Without accents, invisible characters, or styles such as full width. The case is kept."""
    seen = _UNSEEN.sub("", _BLANK.sub(_GAP, text))
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", seen)))


@lru_cache(maxsize=4096)
def _readings(character: str) -> frozenset[str]:
    # The table links each look-alike to one prototype, so two look-alikes are two steps apart.
    alike = _look_alikes(_look_alikes({character}))
    for each in (character, *_look_alikes({character})):
        if _DISGUISED_LATIN.match(each):
            alike.add(anyascii(each))
        alike.update(_STAND_INS.get(each, ""))
    gap = {_GAP} if _NOT_IN_A_WORD.match(character) else set()
    return frozenset({each.casefold() for each in alike if each} | gap)


def _look_alikes(characters: set[str]) -> set[str]:
    # The table wraps right-to-left letters in direction marks. "rn" is left out, or "bum" would read "burn".
    keys = (key for each in characters for key in (each, f"\u200e{each}\u200e"))
    listed = (entry["c"] for key in keys for entry in confusables_data.get(key, ()))
    return characters | {each for each in (_UNSEEN.sub("", each) for each in listed) if len(each) == 1}
