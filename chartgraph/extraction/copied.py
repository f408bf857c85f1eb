"""Find the passages that a note carries forward from the patient's earlier notes.

Notes are compared by their words alone, so wrapping, punctuation and letter case do not matter.
Every run of a few words is hashed; a run that an earlier note holds is copied, and copied runs
that only a small edit separates make one passage.
"""

import string
from collections.abc import Sequence

import numpy as np

from chartgraph.extraction.characters import LETTERS, fold
from chartgraph.extraction.tokens import Array

_RUN = 6  # words, as are the next four
_SHORTEST_PASSAGE = 18  # a stock sentence is shorter
_LONGEST_EDIT = 6
_CUE_WITHIN = 3
_CUE_REACH = 12
_CUES = (
    b"no not nil none denies denied without negative never absent resolved "
    b"possible probable suspected history mother father if"
)
_BASE = np.uint64(0x9E3779B97F4A7C15)
_WORD_BYTES = bytes(
    ord(character.lower()) if character in LETTERS + string.digits else 0
    for character in map(chr, range(256))
)
_MASKS = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)  # the first n bytes


def copied_spans(texts: Sequence[str]) -> list[list[tuple[int, int]]]:
    """The copied (start, end) spans of each of one patient's notes, given oldest first.

    Words that an edit put into a copied passage are new, and lie outside the spans. So do the
    words beside an edit that changes their status, such as "denies" to "reports".
    """
    spans: list[list[tuple[int, int]]] = [[] for _ in texts]
    if len(texts) < 2:
        return spans
    lengths = np.array([len(text) + 1 for text in texts])
    offsets = np.cumsum(lengths) - lengths + 1
    folded = b".".join([b"", *map(fold, texts), b" " * 8])
    start, end, words = _words(folded)
    if len(words) < _SHORTEST_PASSAGE:
        return spans
    counts = np.diff(np.searchsorted(start, offsets), append=len(start))
    note = np.repeat(np.arange(len(texts)), counts)
    source = _sources(words, note)
    first, last = _passages(np.flatnonzero(source >= 0), note)

    stops = np.flatnonzero(np.frombuffer(folded, np.uint8) == ord("."))
    sentences = np.append(np.searchsorted(start, stops), len(words))
    first, last = _without_changed_status(first, last, source, words, sentences)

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


def _sources(words: Array, note: Array) -> Array:
    """For the run that starts at each word, where an earlier note first has it, or -1."""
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
    earliest = np.repeat(np.minimum.reduceat(at, groups), np.diff(groups, append=len(at)))
    source = np.full(count, -1)
    source[at] = np.where(note[at] > note[earliest], earliest, -1)
    return source


def _passages(runs: Array, note: Array) -> tuple[Array, Array]:
    """The first and last word of each unbroken stretch that belongs to a long enough passage."""
    if not len(runs):
        return runs, runs
    breaks = np.flatnonzero((np.diff(runs) >= _RUN) | (np.diff(note[runs]) > 0))
    first, last = runs[np.append(0, breaks + 1)], runs[np.append(breaks, -1)] + _RUN - 1
    apart = (first[1:] - last[:-1] - 1 > _LONGEST_EDIT) | (np.diff(note[first]) > 0)
    passage = np.cumsum(np.append(False, apart))
    long_enough = np.bincount(passage, last - first + 1)[passage] >= _SHORTEST_PASSAGE
    return first[long_enough], last[long_enough]


def _without_changed_status(
    first: Array, last: Array, source: Array, words: Array, sentences: Array
) -> tuple[Array, Array]:
    """Cut back each end of a stretch where the cue beside it is not the one beside its source."""

    def sentence_of(at: Array) -> Array:
        return np.searchsorted(sentences, at, "right") - 1

    def cues_beside(at: Array, step: int) -> Array:
        near = at[:, None] + step * np.arange(1, _CUE_WITHIN + 1)
        found = words.take(near, mode="clip")
        counts = (found[..., None] == _CUE_HASHES).any(axis=2)
        return (found * (counts & (sentence_of(near) == sentence_of(at)[:, None]))).sum(axis=1)

    opens_anew = cues_beside(first, -1) != cues_beside(source[first], -1)
    closes_anew = cues_beside(last, 1) != cues_beside(source[last - _RUN + 1] + _RUN - 1, 1)
    later = np.minimum(sentences[sentence_of(first) + 1], first + _CUE_REACH)
    earlier = np.maximum(sentences[sentence_of(last)] - 1, last - _CUE_WITHIN)
    first, last = np.where(opens_anew, later, first), np.where(closes_anew, earlier, last)
    return first[first <= last], last[first <= last]


_CUE_HASHES = _words(b" " + _CUES + b" " * 8)[2]
