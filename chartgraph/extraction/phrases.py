"""Find terms whose words were reordered or shared.

Each rule puts the words back in the vocabulary's order and looks them up, so it never invents a
concept: "pain in the left knee" is found as "knee pain", or else stays "pain".
"""

from collections.abc import Iterator, Mapping

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.rulebook import Rulebook
from chartgraph.extraction.terms import NOTHING, Matches, TermFinder
from chartgraph.extraction.tokens import Array, Tokens

_LONGEST_SITE = 3  # words, as in "right upper quadrant"
_MOST_MODIFIERS = 5
_MOST_SHARING = 8  # items that share one head


class PhraseFinder:
    def __init__(
        self, terms: TermFinder, everyday: set[int], is_disease: Array, rules: Rulebook
    ) -> None:
        self._is_disease = is_disease
        self.concept_of = {key: n for key, n in terms.concept_of.items() if n in everyday}
        self.nouns = _keyed(terms, rules.tables["predicates"])
        self.other_names = _keyed(terms, rules.tables["sites"])
        self.negators = set(terms.keys(["not", "no", "longer", "non"]))
        self.article = terms.keys(["the"])[0]
        self._heads = list(map(ord, terms.keys(rules.words["heads"])))

    def add_to(self, matches: Matches, tokens: Tokens, symbols: str) -> None:
        reader = _Reader(self, matches, tokens, symbols)
        for word in _predicates(matches, tokens):
            reader.read_predicate(word)
        for read, select in (
            (reader.read_without_modifier, _after_non),
            (reader.read_sites_after, _before_a_link),
            (reader.read_shared_head, _after_a_joiner),
            (reader.read_shared_start, _before_a_joiner),
        ):
            first = np.flatnonzero(matches.concept != NOTHING)
            after = matches.after[first]
            chosen = select(first, after, matches, tokens)
            for span in zip(first[chosen].tolist(), after[chosen].tolist(), strict=True):
                read(*span)
        self._absorb_heads(matches, tokens)

    def _absorb_heads(self, matches: Matches, tokens: Tokens) -> None:
        """The "syndrome" of "shoulder impingement syndrome" is no second disease."""
        first = np.flatnonzero(matches.concept != NOTHING)
        named, head = first[:-1], first[1:]
        joined = (matches.after[named] == head) & (matches.after[head] == head + 1)
        joined &= np.isin(tokens.term[head], self._heads) & self._is_disease[matches.concept[named]]
        for begin, word in zip(named[joined].tolist(), head[joined].tolist(), strict=True):
            if matches.after[begin]:
                matches.put(begin, word + 1, matches.concept[begin])


def _keyed(terms: TermFinder, table: Mapping[str, list[str]]) -> dict[str, list[str]]:
    words = sorted({*table, *(word for group in table.values() for word in group)})
    key_of = dict(zip(words, terms.keys(words), strict=True))
    return {key_of[word]: [key_of[other] for other in group] for word, group in table.items()}


def _predicates(matches: Matches, tokens: Tokens) -> list[int]:
    at = np.flatnonzero(tokens.has(lx.PREDICATE))
    return at[~matches.covered[at] | (matches.after[at] == at + 1)].tolist()


def _after_non(first: Array, after: Array, matches: Matches, tokens: Tokens) -> Array:
    return (tokens.cue[first - 1] == lx.NON) & (after - first > 1)


def _before_a_link(first: Array, after: Array, matches: Matches, tokens: Tokens) -> Array:
    return tokens.has(lx.LINK, after)


def _after_a_joiner(first: Array, after: Array, matches: Matches, tokens: Tokens) -> Array:
    several_words = after - first > 1
    joiner = np.where(several_words, first - 1, first - 2)
    free = (tokens.term[joiner - 1] != lx.OTHER) & ~matches.covered[joiner - 1]
    return tokens.has(lx.JOINER, joiner) & free & (several_words | tokens.has(lx.SITE, first - 1))


def _before_a_joiner(first: Array, after: Array, matches: Matches, tokens: Tokens) -> Array:
    return (after - first > 1) & tokens.has(lx.JOINER, after) & (tokens.term[after + 1] != lx.OTHER)


class _Reader:
    """Applies the rules to one batch."""

    def __init__(self, known: PhraseFinder, matches: Matches, tokens: Tokens, symbols: str) -> None:
        self._known, self._matches, self._symbols = known, matches, symbols
        self._flags, self._cues = tokens.flags.data, tokens.cue.data

    def read_predicate(self, word: int) -> None:
        """Read "ankles are swollen", "appetite: poor" and "painful left knee"."""
        adjective = self._symbols[word]
        heads = [adjective, *self._known.nouns.get(adjective, ())]
        if self._flags[word + 1] & (lx.MODIFIER | lx.SITE):
            site = self._site_from(word + 1, heads)
            if site and self._flags[site[1] - 1] & lx.SITE:
                self._matches.put(word, site[1], site[2])
                return
        after = word
        while word - after < _MOST_MODIFIERS and self._flags[after - 1] & lx.COPULA:
            after -= 1
        for first in range(after - _LONGEST_SITE, after):
            concept = self._compose(self._symbols[first:after], heads)
            if concept != NOTHING and not self._matches.cuts(first):
                # A negation between the two must stay outside the mention, to be read as a cue.
                negated = not self._known.negators.isdisjoint(self._symbols[after:word])
                self._matches.put(word if negated else first, word + 1, concept)
                return

    def read_without_modifier(self, first: int, after: int) -> None:
        """Read "non-bilious vomiting" as vomiting, and not as a denial."""
        concept = self._known.concept_of.get(self._symbols[first + 1 : after], NOTHING)
        if concept != NOTHING:
            self._matches.put(first, first + 1, NOTHING)
            self._matches.put(first + 1, after, concept)

    def read_sites_after(self, first: int, after: int) -> None:
        """Read "pain in the left knee and hip" and "cancer of the breast"."""
        head = self._symbols[first:after]
        nouns = self._known.nouns.get(head, ())
        # "Sore in the back" is back pain, but the "sores" on it were read in another sense.
        if nouns and self._known.concept_of.get(head) != self._matches.concept[first]:
            return
        heads = [head, *nouns]
        site = self._site_from(after + 1, heads)
        if not site or self._matches.after[first] != after:
            return
        self._matches.put(first, site[1], site[2])
        self._share_site(first, self._symbols[site[0] : site[1]])
        for _ in range(_MOST_SHARING):
            if not self._flags[site[1]] & lx.JOINER:
                return
            site = self._site_from(site[1] + 1, heads)
            if not site or self._matches.covered[site[0]] or self._flags[site[1]] & lx.COPULA:
                return
            self._matches.put(*site)

    def read_shared_head(self, first: int, after: int) -> None:
        """Read the "neck" of "neck and back pain"."""
        heads = [self._symbols[at:after] for at in range(min(first + 1, after - 1), after)]
        end = first if after - first > 1 else first - 1
        for _ in range(_MOST_SHARING):
            if not self._flags[end - 1] & lx.JOINER:
                return
            end -= 2 if self._cues[end - 2] == lx.COMMA else 1
            for begin in range(end - _LONGEST_SITE, end):
                concept = self._compose(self._symbols[begin:end], heads)
                if concept != NOTHING and self._stands_alone(begin, end):
                    self._matches.put(begin, end, concept)
                    end = begin
                    break
            else:
                return

    def read_shared_start(self, first: int, after: int) -> None:
        """Read the "tightness" of "chest pain or tightness"."""
        start, word = self._symbols[first : after - 1], after + 1
        for _ in range(_MOST_SHARING):
            concept = self._known.concept_of.get(start + self._symbols[word], NOTHING)
            # A finding in its own right keeps its meaning in a list: "back pain, weakness".
            alternative = self._cues[word - 1] in (lx.OR, lx.SLASH)
            own = self._matches.covered[word] and not (
                alternative and self._matches.after[word] == word + 1
            )
            repeated = self._symbols[word] == self._symbols[after - 1]
            if concept == NOTHING or own or repeated or self._flags[word + 1] & lx.SITE:
                return
            self._matches.put(word, word + 1, concept)
            if not self._flags[word + 1] & lx.JOINER:
                return
            word += 3 if self._flags[word + 2] & lx.JOINER else 2

    def _share_site(self, first: int, site: str) -> None:
        """The "pain" of "pain and swelling in the knee" is in the knee too."""
        word = first - 2
        if self._flags[first - 1] & lx.JOINER and self._cues[first - 1] != lx.COMMA:
            concept = self._compose(site, [self._symbols[word]])
            if concept != NOTHING and self._matches.after[word] == word + 1:
                self._matches.put(word, word + 1, concept)

    def _stands_alone(self, first: int, after: int) -> bool:
        """In "surgery on her neck and back pain", the neck belongs to the surgery."""
        begin = first
        while first - begin < _MOST_MODIFIERS and self._flags[begin - 1] & lx.MODIFIER:
            begin -= 1
        owned = any(
            self._symbols[at] == self._known.article and self._flags[at - 1] & lx.LINK
            for at in range(begin, first)
        )
        return not owned and not self._matches.covered[first:after].any()

    def _site_from(self, first: int, heads: list[str]) -> tuple[int, int, int] | None:
        """The first site, after any modifiers, that makes a term with one of the heads."""
        for begin in range(first, first + _MOST_MODIFIERS + 1):
            for after in range(begin + _LONGEST_SITE, begin, -1):
                concept = self._compose(self._symbols[begin:after], heads)
                part_of = self._flags[after - 1] & lx.MODIFIER and self._cues[after] == lx.OF
                if concept != NOTHING and not part_of and not self._matches.cuts(after):
                    return begin, after, concept
            if not self._flags[begin] & lx.MODIFIER:
                break
        return None

    def _compose(self, site: str, heads: list[str]) -> int:
        if chr(lx.OTHER) in site:
            return NOTHING
        for wording in self._wordings(site, heads):
            if wording in self._known.concept_of:
                return self._known.concept_of[wording]
        return NOTHING

    def _wordings(self, site: str, heads: list[str]) -> Iterator[str]:
        for name in (site, *self._known.other_names.get(site, ())):
            for head in heads:
                yield name + head
                if head in self._known.nouns:
                    yield head + name
