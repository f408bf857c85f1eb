"""Find the passages that a note carries forward from the patient's earlier notes.

Notes are compared by their words alone, so wrapping, punctuation and letter case do not matter.
Every run of a few words is hashed; a run that an earlier note holds is copied, and copied runs
that only a small edit separates make one passage.
"""

import string
from collections.abc import Sequence

import numpy as np

from chartgraph.extraction.characters import fold
from chartgraph.extraction.tokens import Array

_RUN = 6  # words
_SHORTEST_PASSAGE = 20  # copied words; a stock sentence has fewer
_LONGEST_EDIT = 4  # words
_BASE = np.uint64(0x9E3779B97F4A7C15)
_WORD_BYTES = bytes(
    ord(character.lower()) if character in string.ascii_letters + string.digits else 0
    for character in map(chr, range(256))
)
# Keeps the first n bytes of eight.
_MASKS = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)


def copied_spans(texts: Sequence[str]) -> list[list[tuple[int, int]]]:
    """The copied (start, end) spans of each of one patient's notes, given oldest first.

    Words that an edit put into a copied passage are new, and lie outside the spans.
    """
    spans: list[list[tuple[int, int]]] = [[] for _ in texts]
    if len(texts) < 2:
        return spans
    lengths = np.array([len(text) + 1 for text in texts])
    offsets = np.cumsum(lengths) - lengths + 1
    start, end, words = _words(b" ".join([b"", *map(fold, texts), b" " * 8]))
    if len(words) < _SHORTEST_PASSAGE:
        return spans
    note = np.repeat(
        np.arange(len(texts)), np.diff(np.searchsorted(start, offsets), append=len(start))
    )
    first, last = _passages(_copied_runs(words, note), note)
    offset = offsets[note[first]]
    rows = np.stack([note[first], start[first] - offset, end[last] - offset], axis=1)
    for number, begin, stop in rows.tolist():
        spans[number].append((begin, stop))
    return spans


def _words(folded: bytes) -> tuple[Array, Array, Array]:
    """The start, end and hash of each word. Its first and last eight letters stand for it."""
    data = folded.translate(_WORD_BYTES)
    in_word = np.frombuffer(data, np.uint8) != 0
    start, end = (np.flatnonzero(in_word[1:] != in_word[:-1]) + 1).reshape(-1, 2).T
    eights: Array = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    length = end - start
    hashes = eights[start] & _MASKS[np.minimum(length, 8)]
    long = np.flatnonzero(length > 8)
    hashes[long] += eights[end[long] - 8] * _BASE
    return start, end, hashes


def _copied_runs(words: Array, note: Array) -> Array:
    """The first word of each run that an earlier note holds too."""
    count = len(words) - _RUN + 1
    runs = np.zeros(count, np.uint64)
    for step in range(_RUN):
        runs += words[step : step + count]
        runs *= _BASE
        runs ^= runs >> np.uint64(29)
    at = np.flatnonzero(note[:count] == note[_RUN - 1 :])
    at = at[np.argsort(runs[at])]
    ordered = runs[at]
    groups = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1])[: len(at)])
    earliest = np.repeat(np.minimum.reduceat(note[at], groups), np.diff(groups, append=len(at)))
    copied = np.zeros(count, bool)
    copied[at[note[at] > earliest]] = True
    return np.flatnonzero(copied)


def _passages(runs: Array, note: Array) -> tuple[Array, Array]:
    """The first and last word of each unbroken stretch that belongs to a long enough passage."""
    if not len(runs):
        return runs, runs
    breaks = np.flatnonzero((np.diff(runs) > _RUN) | (np.diff(note[runs]) > 0))
    first, last = runs[np.append(0, breaks + 1)], runs[np.append(breaks, -1)] + _RUN - 1
    apart = (first[1:] - last[:-1] - 1 > _LONGEST_EDIT) | (np.diff(note[first]) > 0)
    passage = np.cumsum(np.append(False, apart))
    long_enough = np.bincount(passage, last - first + 1)[passage] >= _SHORTEST_PASSAGE
    return first[long_enough], last[long_enough]
