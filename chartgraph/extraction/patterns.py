"""Find the wordings that hold a number or a pronoun, such as "lost 10 pounds"."""

from chartgraph.extraction.lexicon import Lexicon
from chartgraph.extraction.rulebook import Rulebook
from chartgraph.extraction.terms import Matches, TermFinder
from chartgraph.extraction.tokens import Tokens, as_string, longest_matcher, search


class PatternFinder:
    def __init__(self, terms: TermFinder, lexicon: Lexicon, rules: Rulebook) -> None:
        concepts = terms.named(list(rules.patterns.values()))
        concept_of = dict(zip(map(lexicon.cue_key, rules.patterns), concepts, strict=True))
        self._concepts = list(concept_of.values())
        self._automaton = longest_matcher(concept_of)

    def add_to(self, matches: Matches, tokens: Tokens) -> None:
        for pattern, first, after in search(self._automaton, as_string(tokens.cue)).T.tolist():
            if not (matches.cuts(first) or matches.cuts(after)):
                matches.put(first, after, self._concepts[pattern])
