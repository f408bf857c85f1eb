"""Fold text to one byte a character, so that an offset means the same in both."""

import re
import string
import unicodedata
from functools import cache

# Bytes past ASCII stand for the few other characters that carry meaning.
SILENT, FI, FL, DASH, BULLET, TICKED, UNTICKED, NIL, SEPARATOR = map(chr, range(0x80, 0x89))
_SPARE_LETTERS = "".join(filter(str.islower, map(chr, range(0xDF, 0x100))))
LETTERS = string.ascii_letters + FI + FL + _SPARE_LETTERS

_STAND_INS = {
    "'": "\u2018\u2019\u02bc\u00b4",
    '"': "\u201c\u201d\u201e",
    "-": "\u2010\u2011\u2212\u2296",
    "+": "\u2295",
    "x": "\u00d7\u2717\u2718",
    "o": "\u00f8",
    "b": "\u03b2",
    NIL: "\u00d8\u2205\u2300",
    "\n": "\u0085\u2028\u2029",
    FI: "\ufb01",
    FL: "\ufb02",
    DASH: "\u2012\u2013\u2014\u2015\u2192\u2026",
    BULLET: "\u2022\u00b7\u25aa\u25cf\u25e6\u2023\u25a0\uf0b7",
    TICKED: "\u2611\u2612\u2713\u2714\u2705",
    UNTICKED: "\u2610\u25a1\u25fb\u2b1c",
}
_STAND_IN_FOR = {character: byte for byte, group in _STAND_INS.items() for character in group}
_WITHIN_WORDS = str.maketrans({SILENT: "", FI: "fi", FL: "fl"})
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_REMOVED_IDENTIFIER = re.compile(r"\[\*\*([^*\[]{0,100})\*\*\]")
_YEAR = re.compile(r"(?:\d\d?[-/]+)?(\d{4})")


def fold(text: str) -> bytes:
    """Strip accents and blank de-identification marks, keeping the length."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _stand_in(found[0]), text)
    if "[**" in text:
        text = _REMOVED_IDENTIFIER.sub(_blank, text)
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    return text.encode("latin-1")


def spell_out(word: bytes) -> str:
    """A folded word as plain letters."""
    text = word.decode("latin-1")
    return text if text.isascii() else text.translate(_WITHIN_WORDS)


@cache
def _stand_in(character: str) -> str:
    if character in _STAND_IN_FOR:
        return _STAND_IN_FOR[character]
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):  # a separate accent, a soft hyphen, a zero-width space
        return SILENT
    base = unicodedata.normalize("NFKD", character)[0]
    if base.isascii():
        return base
    if category.startswith("L"):  # another script: its letters only have to stay apart
        return _SPARE_LETTERS[ord(character.lower()[0]) % len(_SPARE_LETTERS)]
    return "~"


def _blank(mark: re.Match[str]) -> str:
    """A shifted year still says that something is past; anything else reads as MIMIC-IV's ___."""
    year = _YEAR.fullmatch(mark[1])
    return f" {year[1] if year else '_'}".ljust(len(mark[0]))
