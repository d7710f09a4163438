"""Finding a word in a name, whatever its case, the accents added to it, or the look-alikes for its letters.

A character has several readings: `I` may be an i or an l, and a Cyrillic capital may look like another Latin
letter than its small form does. So a name has no single normal form. A search keeps every reading so far that
is a prefix of a listed word. A listed word's own accents must be there: "göt" is not found in "got".
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex
from anyascii import anyascii
from confusable_homoglyphs.confusables import confusables_data

from mastermind.inputs import BLANKS

_GAP = " "
_BLANK = regex.compile(f"[{BLANKS}]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
# Accents leave out Indic and South-East Asian vowel signs and Japanese voicing marks, which change the word.
_ACCENT = regex.compile(
    r"(?V1)[[\p{M}&&[\p{Inherited}\p{Arabic}\p{Hebrew}\p{Cyrillic}]]--[\u3099\u309a]]|\N{ARABIC TATWEEL}"
    r"|(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]\p{M}*)[\p{M}--[\u3099\u309a]]"
)
_SEPARATORS = regex.compile(r"[\s_\p{Pd}]+")
_SPELT_OUT = regex.compile(
    r"(?<![\p{L}\p{N}])[\p{L}\p{N}](?:[^\p{L}\p{N}\p{M}]+[\p{L}\p{N}](?![\p{L}\p{N}]))+"
)
_NOT_IN_A_WORD = regex.compile(r"[^\p{L}\p{N}\p{M}]")
_SPACE_OR_PUNCTUATION = regex.compile(r"[\s\p{P}]")
_PADDING = regex.compile(r"[^\p{L}\p{M}]")
_GREEK_CAPITAL = regex.compile(r"(?V1)[\p{Greek}&&\p{Lu}]")
_DISGUISED_LATIN = regex.compile(r"[\p{Latin}\U0001f110-\U0001f189\p{Regional_Indicator}]")
_UNSPACED = r"[\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Tibetan}\p{Line_Break=Complex_Context}\p{So}]"
# Between two letters, a word may end only where a script has no spaces, or as in "BigWord".
_WORD_EDGE = regex.compile(
    r"(?!\p{M})(?:(?<![\p{L}\p{M}])|(?!\p{L})|(?<=\p{Ll})(?=\p{Lu}\p{Ll})"
    rf"|(?<={_UNSPACED})|(?={_UNSPACED}))"
)
# What people type for a letter, which Unicode's table of confusables does not list.
_SUBSTITUTES = {
    "1": "i", "3": "e", "4": "a", "5": "s", "7": "t", "8": "b", "9": "g",
    "@": "a", "$": "s", "!": "i", "|": "i", "€": "e", "¢": "c", "ĸ": "k", "ε": "e", "η": "n", "τ": "t",
}  # fmt: skip


@dataclass(frozen=True)
class _Text:
    """`plain` has no accents, invisible characters or styles such as full width, but keeps its case.

    `accents` has, for each character of `plain`, the accents that were removed from it.
    """

    plain: str
    accents: tuple[str, ...]

    def letters(self, start: int = 0) -> Iterator[tuple[str, str]]:
        return zip(self.plain[start:], self.accents[start:], strict=True)


class Words:
    """Words or phrases to look for. A phrase is also found with its spaces left out."""

    def __init__(self, words: Iterable[str]) -> None:
        phrases = {_SEPARATORS.sub(_GAP, _spelling(word)).strip() for word in words} - {""}
        self._words = phrases | {phrase.replace(_GAP, "") for phrase in phrases}
        self._all_prefixes = {word[:length] for word in self._words for length in range(1, len(word) + 1)}

    def __bool__(self) -> bool:
        return bool(self._words)

    def occur_in(self, name: str) -> bool:
        """Whether the name holds one of them as a whole word, even with its letters spaced out."""
        text = _split_accents(name)
        return bool(self) and any(map(self._occur_in, {text, _join_spelt_out(text)}))

    def match_whole(self, name: str) -> bool:
        """Whether the name is exactly one of them, ignoring spaces, punctuation and symbols."""
        prefixes = {""}
        for character, accents in _split_accents(name).letters():
            skipped = prefixes if _NOT_IN_A_WORD.match(character) else set()
            prefixes = self._extend(prefixes, character, accents) | skipped
        return bool(prefixes & self._words)

    def _occur_in(self, text: _Text) -> bool:
        edges = {edge.start() for edge in _WORD_EDGE.finditer(text.plain)}
        return any(
            end in edges and self._stands_alone(text.plain, start, end)
            for start in edges
            for end in self._match_ends(text, start)
        )

    def _match_ends(self, text: _Text, start: int) -> Iterator[int]:
        prefixes = {""}
        for end, (character, accents) in enumerate(text.letters(start), start + 1):
            if not (prefixes := self._extend(prefixes, character, accents)):
                return
            if prefixes & self._words:
                yield end

    def _stands_alone(self, text: str, start: int, end: int) -> bool:
        """Whether a match is a word of its own.

        It is not if it begins or ends with a digit or symbol, read as a letter, that touches another letter.
        Digits alone match only a listed number, and only as a whole.
        """
        found, before, after = text[start:end], text[:start][-1:], text[end:][:1]
        if found.casefold() in self._words:
            return not (found.isdecimal() and (before.isdecimal() or after.isdecimal()))
        joins_before = before.isalpha() and not found[0].isalpha()
        joins_after = after.isalpha() and not found[-1].isalpha()
        return not (found.isdecimal() or joins_before or joins_after)

    def _extend(self, prefixes: set[str], character: str, accents: str) -> set[str]:
        """Adds each reading of a character to each prefix, and keeps those that still begin a word."""
        longer = {
            so_far + reading for so_far in prefixes for reading in _readings(character)
        } & self._all_prefixes
        # Greek leaves its accent out when it is written in capitals.
        implied = "\N{COMBINING ACUTE ACCENT}" if _GREEK_CAPITAL.match(character) else ""
        for accent in accents + implied:  # Try with and without it: it may be the word's own.
            longer |= {so_far + accent for so_far in longer} & self._all_prefixes
        if _NOT_IN_A_WORD.match(character):
            longer |= {so_far for so_far in prefixes if so_far.endswith(_GAP)}
        return longer


def is_respelling(name: str, original: str) -> bool:
    """Whether the name is the original but for case, accents, look-alikes, spaces and punctuation.

    Digits and symbols that the name adds make no difference either.
    """
    new, old = _split_accents(name).plain, _split_accents(original).plain
    # As typed, "I" may stand for an l. Folded, "ß" is "ss".
    return _reads_as(new, old) or _reads_as(new.casefold(), old.casefold())


def _reads_as(new: str, old: str) -> bool:
    # Each place is how much of `old` has been read, and whether any of that was matched and not just skipped.
    places = _skip_punctuation(old, {(0, False)})
    for character in new:
        readings = _readings(character) - {_GAP}
        matched = {(at + 1, True) for at, _ in places if at < len(old) and readings & _readings(old[at])}
        places = _skip_punctuation(old, matched) | (places if _PADDING.match(character) else set())
    return (len(old), True) in places


def _skip_punctuation(text: str, places: set[tuple[int, bool]]) -> set[tuple[int, bool]]:
    reached = set(places)
    for at, has_matched in places:
        while (at + 1, has_matched) not in reached and _SPACE_OR_PUNCTUATION.match(text, at):
            reached.add((at := at + 1, has_matched))
    return reached


def _split_accents(typed: str) -> _Text:
    text = unicodedata.normalize("NFKD", _INVISIBLE.sub("", _BLANK.sub(_GAP, typed)))
    plain, accents, done = "", defaultdict[int, str](str), 0
    for accent in _ACCENT.finditer(text):
        plain, done = unicodedata.normalize("NFC", plain + text[done : accent.start()]), accent.end()
        accents[len(plain) - 1] += accent[0]
    plain = unicodedata.normalize("NFC", plain + text[done:])
    return _Text(plain, tuple(accents[at] for at in range(len(plain))))


def _spelling(word: str) -> str:
    """A listed word in small letters, each followed by its accents."""
    spelt = "".join(letter.casefold() + accents for letter, accents in _split_accents(word).letters())
    # Neither is an accent: one stretches an Arabic word, and the other is the dot of a Turkish capital I.
    return spelt.replace("\N{ARABIC TATWEEL}", "").replace("i\N{COMBINING DOT ABOVE}", "i")


def _join_spelt_out(text: _Text) -> _Text:
    gaps = {
        gap.start()
        for letters in _SPELT_OUT.finditer(text.plain)
        for gap in _NOT_IN_A_WORD.finditer(text.plain, *letters.span())
    }
    kept = [letter for at, letter in enumerate(text.letters()) if at not in gaps]
    return _Text("".join(character for character, _ in kept), tuple(accents for _, accents in kept))


@lru_cache(maxsize=4096)
def _readings(character: str) -> frozenset[str]:
    # The table links each look-alike to one prototype, so two look-alikes are two steps apart.
    alike = _look_alikes(_look_alikes({character}))
    for each in (character, *_look_alikes({character})):
        if _DISGUISED_LATIN.match(each):
            alike.add(anyascii(each))
        alike.update(_SUBSTITUTES.get(each, ""))
    gap = {_GAP} if _NOT_IN_A_WORD.match(character) else set()
    return frozenset({each.casefold() for each in alike if each} | gap)


def _look_alikes(characters: set[str]) -> set[str]:
    # The table's keys wrap right-to-left letters in direction marks. Look-alikes of several letters, such as
    # "rn" for "m", are left out, or "bum" would match "burn".
    keys = (key for each in characters for key in (each, f"\u200e{each}\u200e"))
    listed = (entry["c"] for key in keys for entry in confusables_data.get(key, ()))
    return characters | {each for each in (_INVISIBLE.sub("", each) for each in listed) if len(each) == 1}
