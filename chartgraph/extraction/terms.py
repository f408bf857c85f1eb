"""Find the vocabulary's terms among tokens."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.punctuation import punctuate
from chartgraph.extraction.rulebook import Rulebook
from chartgraph.extraction.tokens import (
    MARGIN,
    Array,
    Tokens,
    as_string,
    longest_matcher,
    search,
    spanned,
    tokenise,
)
from chartgraph.extraction.vocabulary.model import OWN_PREFIX, USER_PREFIX, Term

NOTHING = -1  # in place of a concept's number
_DEPENDS = -2
_NEEDS_WITHIN, _UNLESS_WITHIN = 12, 6  # tokens either side


@dataclass
class Matches:
    """What was found, by token. Matches never overlap."""

    concept: Array  # at a match's first token; NOTHING elsewhere and for a look-alike
    after: Array  # at a match's first token, the token after its last; 0 elsewhere
    covered: Array

    def put(self, first: int, after: int, concept: int) -> None:
        self.concept[first:after], self.after[first:after] = NOTHING, 0
        self.concept[first], self.after[first] = concept, after
        self.covered[first:after] = True

    def cuts(self, token: int) -> bool:
        """Whether a match that began or ended before this token would split another."""
        return bool(self.covered[token] and not self.after[token])


def is_everyday(concept_id: str | None) -> bool:
    """Whether a concept is ours or the user's, and not one of the rare ones from an ontology."""
    return bool(concept_id and concept_id.startswith((OWN_PREFIX, USER_PREFIX)))


class _Sense(NamedTuple):
    """A reading of a wording that holds only in some letter case or company."""

    concept: int
    written: str
    plural: bool  # "fits" is a finding and "fit" is not
    needs: list[str]
    unless: list[str]


class TermFinder:
    def __init__(
        self,
        terms: Sequence[Term],
        numbers: Mapping[str, int],
        lexicon: lx.Lexicon,
        rules: Rulebook,
    ) -> None:
        self._lexicon = lexicon
        self.concept_of: dict[str, int] = {}  # wordings that hold anywhere
        self._senses: dict[str, list[_Sense]] = defaultdict(list)
        self._add_terms(terms, numbers)
        # Where no term says otherwise, "afebrile" names fever, and "arteriopathy" a disease.
        implied = {word: names[0] for word, names in rules.tables["negatives"].items()}
        implied |= lexicon.broad_findings()
        concepts = self.named(list(implied.values()))
        for key, concept in zip(self.keys(list(implied)), concepts, strict=True):
            self.concept_of.setdefault(key, concept)
        self._add_article_variants(rules.words["links"])
        self._parts = dict(self._shorthand(rules.tables["shorthand"]))
        self._doubtful = set(self.keys(rules.words["doubtful_shorthand"]))
        self._company = self.keys(rules.words["before_shorthand"])

        self._keys = list({**self.concept_of, **self._senses, **self._parts})
        special = {*self._senses, *self._parts}
        self._concepts = np.array(
            [_DEPENDS if key in special else self.concept_of[key] for key in self._keys], np.int64
        )
        self._automaton = longest_matcher(self._keys)

    def keys(self, wordings: Sequence[str]) -> list[str]:
        """Each wording as a string of term symbols."""
        tokens = punctuate(tokenise(wordings, self._lexicon))
        edges = tokens.where(lx.NOTE)
        symbols = as_string(tokens.term)
        firsts, afters = edges[MARGIN - 1 :: MARGIN] + 1, edges[MARGIN::MARGIN]
        spans = zip(firsts.tolist(), afters.tolist(), strict=False)
        return [symbols[first:after].strip(chr(lx.OTHER)) for first, after in spans]

    def named(self, names: Sequence[str]) -> list[int]:
        """The concept that each name means. The user may have blocked one."""
        return [
            self.concept_of.get(
                key, self._senses[key][0].concept if key in self._senses else NOTHING
            )
            for key in self.keys(names)
        ]

    def find(self, text: str, tokens: Tokens, symbols: str) -> Matches:
        size = len(tokens)
        matches = Matches(np.full(size, NOTHING), np.zeros(size, np.int64), np.zeros(size, bool))
        pattern, first, after = search(self._automaton, symbols)
        concept = self._concepts[pattern]
        sure = concept != _DEPENDS
        matches.concept[first[sure]], matches.after[first[sure]] = concept[sure], after[sure]
        matches.covered[spanned(first[sure], after[sure])] = True

        context = _Context(text, tokens, symbols)
        for number, begin, end in np.stack([pattern, first, after])[:, ~sure].T.tolist():
            key = self._keys[number]
            if key in self._parts:
                if key not in self._doubtful or context.follows(self._company, begin):
                    self._put_parts(matches, tokens, begin, end, self._parts[key])
            elif (meant := self._sense(key, begin, end, context)) is not None:
                matches.put(begin, end, meant)
        return matches

    @staticmethod
    def _put_parts(
        matches: Matches, tokens: Tokens, first: int, after: int, parts: list[int]
    ) -> None:
        words = np.flatnonzero(tokens.flags[first:after] & (lx.WORD | lx.JOINER) == lx.WORD)
        for token, part in zip((words + first).tolist(), parts, strict=False):
            matches.put(token, token + 1, part)

    def _sense(self, key: str, first: int, after: int, context: "_Context") -> int | None:
        for sense in self._senses[key]:
            if context.allows(sense, first, after):
                return sense.concept
        return self.concept_of.get(key)

    def _add_terms(self, terms: Sequence[Term], numbers: Mapping[str, int]) -> None:
        company = sorted({word for term in terms for word in (*term.needs, *term.unless)})
        key_of = dict(zip(company, self.keys(company), strict=True))
        for term, key in zip(terms, self.keys([term.text for term in terms]), strict=True):
            if not key or chr(lx.OTHER) in key:
                continue
            concept = NOTHING if term.concept_id is None else numbers[term.concept_id]
            plural = len(key) == 1 and not term.exact_case and self._lexicon.is_plural(term.text)
            if term.exact_case or term.needs or term.unless or plural:
                needs, unless = ([key_of[w] for w in words] for words in (term.needs, term.unless))
                written = term.text if term.exact_case else ""
                self._senses[key].append(_Sense(concept, written, plural, needs, unless))
            else:
                self.concept_of.setdefault(key, concept)
        for key, senses in list(self._senses.items()):
            if all(sense.concept == self.concept_of.get(key) for sense in senses):
                del self._senses[key]

    def _add_article_variants(self, links: Sequence[str]) -> None:
        """Let "blood in stool" match "blood in her stool", and the reverse."""
        article, *link_keys = self.keys(["the", *links])
        linking = frozenset(link_keys)
        for key, concept in list(self.concept_of.items()):
            if len(key) > 2 and (article in key or not linking.isdisjoint(key)):
                bare = key[0] + key[1:].replace(article, "")
                full = "".join([word + article if word in linking else word for word in bare[:-1]])
                self.concept_of.setdefault(bare, concept)
                self.concept_of.setdefault(full + bare[-1], concept)

    def _shorthand(self, table: Mapping[str, list[str]]) -> Iterator[tuple[str, list[int]]]:
        names = sorted({name for parts in table.values() for name in parts})
        concept_of = dict(zip(names, self.named(names), strict=True))
        for key, parts in zip(self.keys(list(table)), table.values(), strict=True):
            yield key, [concept_of[name] for name in parts]


class _Context:
    def __init__(self, text: str, tokens: Tokens, symbols: str) -> None:
        self._text, self._symbols = text, symbols
        self._start, self._end, self._flags = tokens.start.data, tokens.end.data, tokens.flags.data
        self._cues = as_string(tokens.cue)

    def allows(self, sense: _Sense, first: int, after: int) -> bool:
        written = self._text[self._start[first] : self._end[after - 1]]
        if sense.plural and written[-1] not in "sS":
            return False
        if sense.written and not self._same_case(sense, written, first, after):
            return False
        if sense.unless and self._near(sense.unless, first, after, _UNLESS_WITHIN, lx.STOP):
            return False
        return not sense.needs or self._near(sense.needs, first, after, _NEEDS_WITHIN, lx.NOTE)

    def follows(self, words: list[str], first: int) -> bool:
        return any(map(self._symbols[first - MARGIN : first].__contains__, words))

    def _same_case(self, sense: _Sense, written: str, first: int, after: int) -> bool:
        if after - first > 1:
            return _letters(written) == _letters(sense.written)
        if sense.written not in (written, written.removesuffix("s").rstrip("'\u2019")):
            return False
        # Among capitals, "ALL" and "AS" are ordinary words.
        flags = self._flags
        return not (flags[first] & lx.ORDINARY and (flags[first - 1] | flags[after]) & lx.UPPER)

    def _near(self, words: list[str], first: int, after: int, within: int, limit: int) -> bool:
        """Whether one of the words is close by, with no break up to `limit` between."""
        begin, end = max(first - within, 0), after + within
        for symbol in map(chr, range(lx.NOTE, limit + 1)):
            begin = max(begin, self._cues.rfind(symbol, begin, first))
            if (found := self._cues.find(symbol, after, end)) >= 0:
                end = found
        # A phrase may hold the term, to say just where it stands: "has a cold".
        around, own = self._symbols[begin:end], self._symbols[first:after]
        return any(word in around and word not in own for word in words)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
