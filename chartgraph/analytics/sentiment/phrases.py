"""Find a lexicon's phrases among tokens, the longest first."""

from typing import NamedTuple

import numpy as np

from chartgraph.analytics.sentiment.lexicon import Lexicon
from chartgraph.analytics.sentiment.tokens import STOP, Tokens, tokenise

NONE = -1
ENDING = "*"  # *itis stands for every word that ends so, and has no entry of its own


class Matches(NamedTuple):
    firsts: np.ndarray  # the token at which each begins
    ends: np.ndarray  # the token after its last
    phrases: np.ndarray  # its place in the lexicon


class PhraseFinder:
    """A trie of words, walked for every token of a page at once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._words: dict[bytes, int] = {}
        self._endings: dict[bytes, int] = {}
        steps: dict[tuple[int, int], int] = {}
        phrase_at: dict[int, int] = {}
        for number, (phrase, words) in enumerate(zip(lexicon, _words_of(lexicon), strict=True)):
            if phrase.startswith(ENDING) and len(words) == 1:
                self._endings[words[0]] = number
                continue
            node = 0
            for word in words:
                step = (node, self._words.setdefault(word, len(self._words)))
                node = steps.setdefault(step, len(steps) + 1)
            phrase_at[node] = number

        self._all_endings = tuple(self._endings)
        self._width = len(self._words) + 1  # the last column is for every other word
        ordered = sorted(steps)
        self._steps = np.array([node * self._width + word for node, word in ordered] + [2**62])
        self._targets = np.array([steps[step] for step in ordered] + [NONE])
        self._phrase_at = np.array([phrase_at.get(node, NONE) for node in range(len(steps) + 1)])
        self._goes_on = np.isin(np.arange(len(steps) + 1), [node for node, _ in ordered])

    def find(self, tokens: Tokens) -> Matches:
        known = np.array([self._words.get(word, self._width - 1) for word in tokens.distinct])
        phrases = np.array([self._by_ending(word) for word in tokens.distinct])[tokens.codes]
        lengths = np.ones(len(phrases), np.int8)
        nodes = self._step(np.zeros_like(known), known)[tokens.codes]
        firsts = np.arange(len(nodes))
        length = 1
        while len(firsts):
            firsts, nodes = firsts[nodes != NONE], nodes[nodes != NONE]
            whole = self._phrase_at[nodes] != NONE
            phrases[firsts[whole]] = self._phrase_at[nodes[whole]]
            lengths[firsts[whole]] = length
            firsts, nodes = firsts[self._goes_on[nodes]], nodes[self._goes_on[nodes]]
            nodes = self._step(nodes, known[tokens.codes[firsts + length]])
            length += 1
        firsts = np.flatnonzero(phrases != NONE)
        firsts = firsts[_clear_of_earlier(firsts, firsts + lengths[firsts])]
        return Matches(firsts, firsts + lengths[firsts], phrases[firsts])

    def _step(self, nodes: np.ndarray, words: np.ndarray) -> np.ndarray:
        wanted = nodes * self._width + words
        places = np.searchsorted(self._steps, wanted)
        return np.where(self._steps[places] == wanted, self._targets[places], NONE)

    def _by_ending(self, word: bytes) -> int:
        if not word.endswith(self._all_endings):
            return NONE
        return next(number for ending, number in self._endings.items() if word.endswith(ending))


def _words_of(lexicon: Lexicon) -> list[list[bytes]]:
    """Phrases are cut as notes are, so "non-tender" and "non tender" are one."""
    tokens = tokenise(list(lexicon))
    pieces = np.split(tokens.codes, np.searchsorted(tokens.starts, tokens.text_starts[1:]))
    cut = ([tokens.distinct[code] for code in piece] for piece in pieces)
    return [[word for word in words if word != STOP] for words in cut]


def _clear_of_earlier(firsts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Of matches that overlap, keep the one that begins first."""
    kept = np.ones(len(firsts), bool)
    reach = np.maximum.accumulate(ends)
    taken_to = 0
    for place in np.flatnonzero(firsts[1:] < reach[:-1]) + 1:
        if kept[place - 1]:
            taken_to = ends[place - 1]
        kept[place] = firsts[place] >= taken_to
    return kept
