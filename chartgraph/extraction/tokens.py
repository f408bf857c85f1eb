"""Cut a batch of notes into tokens, as arrays: no Python runs for each word."""

import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from ahocorasick_rs import AhoCorasick, Implementation, MatchKind
from numpy.typing import NDArray

from chartgraph.extraction import characters
from chartgraph.extraction import lexicon as lx

Array = NDArray[Any]

# Separators stand before, between and after notes. There are this many, so that looking a few
# tokens ahead or back never leaves the arrays or reaches another note.
MARGIN = 4
_SEPARATOR = characters.SEPARATOR.encode("latin-1")
_SPACE, _MARK, _DIGIT, _LETTER = range(4)


def _character_kinds() -> bytes:
    kinds = bytearray([_SPACE] * 33 + [_MARK] * 223)
    for group, kind in (
        (characters.LETTERS, _LETTER),
        (string.digits, _DIGIT),
        ("\n", _MARK),
        ("\"'`\x7f" + characters.SILENT, _SPACE),
    ):
        for character in group:
            kinds[ord(character)] = kind
    return bytes(kinds)


_KINDS = _character_kinds()


@dataclass
class Tokens:
    """Parallel arrays, with offsets into the notes joined."""

    start: Array
    end: Array
    term: Array  # symbol among the words of terms
    cue: Array  # symbol among the words of cues
    flags: Array

    def __len__(self) -> int:
        return len(self.start)

    def select(self, keep: Array) -> "Tokens":
        at = np.flatnonzero(keep)
        return Tokens(self.start[at], self.end[at], self.term[at], self.cue[at], self.flags[at])

    def has(self, flag: int, at: Array | slice = slice(None)) -> Array:
        return (self.flags[at] & flag) != 0

    def where(self, symbol: int) -> Array:
        return np.flatnonzero(self.cue == symbol)


def join(texts: Sequence[str]) -> tuple[str, Array]:
    """The notes as one text, and the offset of each in it."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + MARGIN
    return (" " * MARGIN).join(["", *texts, ""]), np.cumsum(lengths) - lengths + MARGIN


def words_of(texts: Sequence[str]) -> set[bytes]:
    """The distinct words and punctuation marks of some texts."""
    data, in_word, is_mark = _classify(characters.fold(" ".join(texts)).center(3))
    return {*_split(data, in_word), *(bytes([mark]) for mark in set(data[is_mark].tolist()))}


def tokenise(texts: Sequence[str], lexicon: lx.Lexicon) -> Tokens:
    folded = (_SEPARATOR * MARGIN).join([b"", *map(characters.fold, texts), b""])
    data, in_word, is_mark = _classify(folded)
    begins, ends = is_mark | in_word, is_mark | in_word
    continues = in_word[1:] & in_word[:-1]
    begins[1:] ^= continues
    ends[:-1] ^= continues
    start = np.flatnonzero(begins)

    mark_codes = np.array([lexicon[bytes([byte])] for byte in range(256)])
    mark_codes[_SEPARATOR[0]] = lx.NOTE << lx.CUE_SHIFT
    codes = mark_codes[data[start]]
    words = _split(data, in_word)
    codes[in_word[start]] = np.fromiter(map(lexicon.__getitem__, words), np.int64, len(words))
    return Tokens(
        start,
        np.flatnonzero(ends) + 1,
        term=(codes & ((1 << lx.CUE_SHIFT) - 1)).astype("<u4"),
        cue=((codes & ((1 << lx.FLAG_SHIFT) - 1)) >> lx.CUE_SHIFT).astype("<u4"),
        flags=(codes >> lx.FLAG_SHIFT).astype(np.int32),
    )


def as_string(symbols: Array) -> str:
    return symbols.tobytes().decode("utf-32-le")


def spanned(first: Array, after: Array) -> Array:
    """Every token of some spans."""
    lengths = after - first
    return np.repeat(after - np.cumsum(lengths), lengths) + np.arange(lengths.sum())


def longest_matcher(keys: Iterable[str]) -> AhoCorasick:
    return AhoCorasick(
        keys,
        matchkind=MatchKind.LeftmostLongest,
        store_patterns=False,
        implementation=Implementation.ContiguousNFA,
    )


def search(automaton: AhoCorasick, symbols: str, overlapping: bool = False) -> Array:
    """Three rows: the pattern of each match, its first token, and the token after its last."""
    matches = automaton.find_matches_as_indexes(symbols, overlapping)
    return np.fromiter(chain.from_iterable(matches), np.int64, 3 * len(matches)).reshape(-1, 3).T


def _classify(folded: bytes) -> tuple[Array, Array, Array]:
    data = np.frombuffer(folded, np.uint8)
    kinds = np.frombuffer(folded.translate(_KINDS), np.uint8)
    in_word, is_mark = kinds >= _DIGIT, kinds == _MARK
    # "Crohn's", "0.5" and a word with a soft hyphen are each one word.
    for inner, kind in (("'", _LETTER), (characters.SILENT, _LETTER), (".", _DIGIT)):
        at = np.flatnonzero(data[1:-1] == ord(inner)) + 1
        at = at[(kinds[at - 1] == kind) & (kinds[at + 1] == kind)]
        in_word[at], is_mark[at] = True, False
    # Text that another tool has cut into words says "Bell 's palsy".
    at = np.flatnonzero(data[1:-2] == ord("'")) + 2
    apart = ~in_word[at - 2] & ~in_word[at + 1]
    in_word[at[apart & np.isin(data[at], tuple(b"sS"))]] = False
    return data, in_word, is_mark


def _split(data: Array, in_word: Array) -> list[bytes]:
    return np.maximum(data * in_word, ord(" ")).tobytes().split()
