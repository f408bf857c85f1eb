"""Join the steps: tokens, terms, phrases, status."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chartgraph.batches import batched
from chartgraph.extraction.layout import HeadingFinder
from chartgraph.extraction.lexicon import LASTING, Lexicon
from chartgraph.extraction.openers import OpenerFinder
from chartgraph.extraction.patterns import PatternFinder
from chartgraph.extraction.phrases import PhraseFinder
from chartgraph.extraction.punctuation import punctuate
from chartgraph.extraction.rulebook import (
    DISEASES,
    KIND_OF_TYPE,
    NARROW_KINDS,
    Rulebook,
    load_rulebook,
)
from chartgraph.extraction.status import Spans, StatusFinder
from chartgraph.extraction.terms import NOTHING, TermFinder, is_everyday
from chartgraph.extraction.tokens import as_string, join, spanned, tokenise, words_of
from chartgraph.extraction.vocabulary import Vocabulary, load_vocabulary
from chartgraph.garbage import no_garbage_collection

_BATCH_CHARACTERS = 300_000  # enough to hide numpy's overhead, and small enough to stay in cache


class Mention(NamedTuple):
    start: int
    end: int
    concept_id: str
    status: str
    cue: str  # the words that decided the status, in lower case; empty if none did


class Extractor:
    @no_garbage_collection()
    def __init__(self, vocabulary: Vocabulary) -> None:
        rules = load_rulebook()
        self.vocabulary = vocabulary
        self.version = _version(vocabulary, rules)
        concepts = list(vocabulary.concepts.values())
        self._ids = np.array([concept.id for concept in concepts], object)
        self._kinds = np.array([KIND_OF_TYPE[concept.type] for concept in concepts], np.int8)
        self._is_chronic = np.array(["chronic" in concept.tags for concept in concepts], bool)

        self._lexicon = _lexicon(vocabulary, rules)
        numbers = {concept.id: number for number, concept in enumerate(concepts)}
        everyday = {number for name, number in numbers.items() if is_everyday(name)}
        self._terms = TermFinder(vocabulary.terms, numbers, self._lexicon, rules)
        for name, kind in NARROW_KINDS.items():
            members = self._terms.named(rules.tables["kinds"][name])
            self._kinds[[number for number in members if number != NOTHING]] |= kind
        self._patterns = PatternFinder(self._terms, self._lexicon, rules)
        self._phrases = PhraseFinder(self._terms, everyday, self._kinds & DISEASES > 0, rules)
        self._openers = OpenerFinder(self._terms, rules)
        self._headings = HeadingFinder(self._lexicon, rules)
        self._statuses = StatusFinder(self._lexicon, rules)

    def extract_many(self, texts: Iterable[str]) -> list[list[Mention]]:
        """Each text's mentions, in order. They depend on that text alone."""
        return list(self.stream(texts))

    def stream(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        """The same, holding only a few texts at a time."""
        for batch in batched(texts, _BATCH_CHARACTERS, lambda text: len(text) + 1):
            yield from self._extract(batch)

    @no_garbage_collection()
    def _extract(self, texts: Sequence[str]) -> list[list[Mention]]:
        text, offsets = join(texts)
        tokens = punctuate(tokenise(texts, self._lexicon))
        symbols = as_string(tokens.term)
        matches = self._terms.find(text, tokens, symbols)
        self._patterns.add_to(matches, tokens)
        self._phrases.add_to(matches, tokens, symbols)
        self._openers.add_to(matches, text, tokens, symbols)
        headings = self._headings.find(tokens, matches)
        matches.concept[spanned(headings.first, headings.after)] = NOTHING

        first = np.flatnonzero(matches.concept != NOTHING)
        after, concept = matches.after[first], matches.concept[first]
        chronic = (
            self._is_chronic[concept] | tokens.has(LASTING, first) | tokens.has(LASTING, first - 1)
        )
        spans = Spans(first, after, self._kinds[concept], chronic)
        statuses, cues = self._statuses.judge(text, tokens, headings, spans)

        start, end = tokens.start[first], tokens.end[after - 1]
        offset = offsets[np.searchsorted(offsets, start, "right") - 1]
        columns = ((start - offset).tolist(), (end - offset).tolist(), self._ids[concept].tolist())
        rows = zip(*columns, statuses, cues, strict=True)
        mentions = list(map(partial(tuple.__new__, Mention), rows))
        edges = [*np.searchsorted(start, offsets).tolist(), len(mentions)]
        return [
            [mention for mention in mentions[begin:stop] if mention.status != "ignored"]
            for begin, stop in pairwise(edges)
        ]


def load_extractor(user_files: Sequence[Path] = ()) -> Extractor:
    """An extractor on the built-in vocabulary, changed by the user's own files."""
    return Extractor(load_vocabulary(user_files))


def _lexicon(vocabulary: Vocabulary, rules: Rulebook) -> Lexicon:
    """Typos are read only as everyday terms: the rare ones lie too close to ordinary words."""
    everyday = words_of([term.text for term in vocabulary.terms if is_everyday(term.concept_id)])
    return Lexicon(words_of(list(_wordings(vocabulary, rules))), everyday, rules)


def _wordings(vocabulary: Vocabulary, rules: Rulebook) -> Iterator[str]:
    for term in vocabulary.terms:
        yield term.text
        if term.needs or term.unless:
            yield from term.needs + term.unless
    yield from ("the", "not", "no", "longer", "non", *rules.words["links"])
    yield from (*rules.words["before_shorthand"], *rules.words["before_verbs"])
    for name in ("predicates", "sites", "shorthand", "negatives", "openers"):
        for word, others in rules.tables[name].items():
            yield from (word, *others)


def _version(vocabulary: Vocabulary, rules: Rulebook) -> str:
    """Changes with the terms, the rules or this code, since each can change the mentions."""
    digest = hashlib.sha256((vocabulary.version + rules.version).encode())
    for source in sorted(files(__package__).iterdir(), key=lambda file: file.name):
        if source.name.endswith(".py"):
            digest.update(source.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]
