"""Find the broad findings that no term spells out, such as "decreased flexion"."""

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.rulebook import Rulebook
from chartgraph.extraction.terms import Matches, TermFinder
from chartgraph.extraction.tokens import Tokens, longest_matcher, search

_SMALL_WORD = lx.NUMERAL | lx.JOINER | lx.LINK | lx.MODIFIER | lx.COPULA | lx.UNFINISHED
_SMALL_WORD |= lx.ORDINARY | lx.LETTER
_CLEAR_AFTER = 3  # tokens; a term so near is the finding itself: "abnormal uterine bleeding"


class OpenerFinder:
    def __init__(self, terms: TermFinder, rules: Rulebook) -> None:
        table = rules.tables["openers"]
        concept_of = {
            key: concept
            for concept, openers in zip(terms.named(list(table)), table.values(), strict=True)
            for key in terms.keys(openers)
        }
        self._concepts = list(concept_of.values())
        self._verbs = list(map(ord, terms.keys(rules.words["before_verbs"])))
        self._automaton = longest_matcher(concept_of)

    def add_to(self, matches: Matches, text: str, tokens: Tokens, symbols: str) -> None:
        found = search(self._automaton, symbols)
        _, first, word = found
        is_content = tokens.flags[word] & (lx.WORD | _SMALL_WORD) == lx.WORD
        # In "flap was elevated" and "pain decreased", the opener is a verb.
        is_verb = np.isin(tokens.term[first - 1], self._verbs) | matches.covered[first - 1]
        chosen = is_content & ~is_verb & (tokens.cue[word] == lx.OTHER)
        for opener, begin, last in found[:, chosen].T.tolist():
            is_adverb = text[tokens.start[last] : tokens.end[last]].lower().endswith("ly")
            if not is_adverb and not matches.covered[begin : last + _CLEAR_AFTER].any():
                matches.put(begin, last + 1, self._concepts[opener])
