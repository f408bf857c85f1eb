"""Find cues among tokens in which each mention has become one token."""

from typing import NamedTuple

import numpy as np
from ahocorasick_rs import AhoCorasick, Implementation

from chartgraph.extraction.lexicon import Lexicon
from chartgraph.extraction.rulebook import Phrase, Rulebook
from chartgraph.extraction.tokens import Array, search

# At either end of a phrase these only say where it must stand, so two cues can share them.
_MENTIONS = frozenset(["<finding>", "<drug>", "<label>"])
_SETTING = _MENTIONS | {"<note>", "<paragraph>", "<line>", "<stop>", "<comma>", "<dash>", "<bar>"}
_SETTING |= {":", ";", "-", "?", "="}


class Cues(NamedTuple):
    """By cue, in order."""

    rule: Array  # of Rule objects
    gives_status: Array
    first: Array  # of its own words
    after: Array
    opens: Array  # the first token of its whole phrase
    acts: Array  # where it takes effect


class CueFinder:
    def __init__(self, lexicon: Lexicon, rules: Rulebook) -> None:
        phrase_of = {lexicon.cue_key(phrase): phrase for phrase in rules.cues}
        groups = [rules.cues[phrase] for phrase in phrase_of.values()]
        self._rules = np.fromiter(groups, object, len(groups))
        self._gives_status = np.array([bool(rule.status) for rule in groups])
        self._reaches_back = np.array([rule.reach.startswith("previous") for rule in groups])
        self._gaps = np.array([rule.gap for rule in groups])
        self._own_first, self._own_after = map(
            np.array, zip(*map(_own_words, phrase_of.values()), strict=True)
        )
        self._automaton = AhoCorasick(
            phrase_of, store_patterns=False, implementation=Implementation.ContiguousNFA
        )

    def find(self, symbols: str, mentions: Array, sentences: Array) -> Cues:
        """Of cues whose own words overlap, the first wins, then the longest, then the best set.

        `mentions` and `sentences` are the tokens at which those start.
        """
        found = search(self._automaton, symbols, overlapping=True)
        can_act = self._can_act(found[0], found[1], mentions, sentences)
        pattern, opens, closes = found.compress(can_act, axis=1)
        first, after = opens + self._own_first[pattern], opens + self._own_after[pattern]
        # One key sorts faster than three. No phrase has 64 words.
        order = np.argsort((first << 12) - ((after - first) << 6) - (closes - opens), kind="stable")
        chosen = order[_without_overlaps(first[order], after[order])]
        pattern, opens, first, after = pattern[chosen], opens[chosen], first[chosen], after[chosen]
        acts = np.where(self._reaches_back[pattern], first, opens)
        return Cues(self._rules[pattern], self._gives_status[pattern], first, after, opens, acts)

    def _can_act(self, pattern: Array, opens: Array, mentions: Array, sentences: Array) -> Array:
        """With nothing before it to reach, "scan is negative" must leave "negative for" whole."""
        first = opens + self._own_first[pattern]
        mention = np.concatenate([[-1], mentions])[np.searchsorted(mentions, first)]
        sentence = sentences[np.searchsorted(sentences, first, "right") - 1]
        in_reach = (mention >= sentence) & (opens - mention - 1 <= self._gaps[pattern])
        return in_reach | ~self._reaches_back[pattern]


def _own_words(phrase: Phrase) -> tuple[int, int]:
    if phrase[0] not in _SETTING and phrase[-1] not in _SETTING:
        return 0, len(phrase)
    own = [at for at, word in enumerate(phrase) if word not in _SETTING]
    if not own:  # the phrase is about its middle punctuation mark
        marks = [at for at, word in enumerate(phrase) if word not in _MENTIONS]
        own = [marks[(len(marks) - 1) // 2]]
    return own[0], own[-1] + 1


def _without_overlaps(first: Array, after: Array) -> Array:
    """Keep spans in order, passing over those that overlap one already kept."""
    kept, reached = [], 0
    for number, (begin, end) in enumerate(zip(first.tolist(), after.tolist(), strict=True)):
        if begin >= reached:
            kept.append(number)
            reached = end
    return np.array(kept, np.int64)
