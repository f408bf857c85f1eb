"""A vocabulary in the making: each wording has one owner, and the first to claim it keeps it."""

import hashlib
import marshal
import re
from collections import defaultdict
from collections.abc import Iterable

from chartgraph.extraction.vocabulary.lookup import Vocabulary
from chartgraph.extraction.vocabulary.model import Concept, Term, ancestors_of
from chartgraph.extraction.vocabulary.wordings import key_of, turned

_ABBREVIATION = re.compile(r"[A-Z][A-Z0-9-]{0,4}")


def term_for(text: str, concept_id: str | None) -> Term:
    """A short wording in capitals is an abbreviation, which must keep its case."""
    if _ABBREVIATION.fullmatch(text):
        return Term(text, concept_id, exact_case=True)
    return Term(text.lower(), concept_id)


class Builder:
    def __init__(self) -> None:
        self.concepts: dict[str, Concept] = {}
        self._wordings: dict[str, list[Term]] = {}  # by key; several are spellings of one
        self._overruling: list[str] = []  # the keys of the user's wordings, which go first
        self._abbreviations: list[Term] = []
        self._joined: dict[str, str] = {}  # the id in a source, to the concept that it became

    def owner(self, text: str) -> str | None:
        terms = self._wordings.get(key_of(text))
        return terms[0].concept_id if terms else None

    def named(self, title: str) -> str | None:
        """The concept that another source's title names, in either order of its words."""
        return self.owner(title) or self.owner(turned(title))

    def knows(self, text: str) -> bool:
        """Whether this is a wording or a look-alike."""
        return key_of(text) in self._wordings

    def resolve(self, name: str) -> str | None:
        """The concept with this id, wording or abbreviation."""
        if name in self.concepts:
            return name
        spelt_out = (term.concept_id for term in self._abbreviations if term.text == name)
        return self._joined.get(name) or self.owner(name) or next(spelt_out, None)

    def claim(self, term: Term) -> None:
        if term.exact_case:
            self._abbreviations.append(term)
            return
        spellings = self._wordings.setdefault(key_of(term.text), [term])
        if spellings[0].concept_id == term.concept_id and term not in spellings:
            spellings.append(term)

    def overrule(self, term: Term) -> None:
        """Give a wording to this term's concept, whoever had it."""
        key = key_of(term.text)
        self._abbreviations = [old for old in self._abbreviations if key_of(old.text) != key]
        if key in self._wordings:
            self._wordings[key] = [
                old._replace(concept_id=term.concept_id) for old in self._wordings[key]
            ]
        self.claim(term)
        self._overruling.append(key)

    def extend(
        self, concept_id: str, parents: Iterable[str] = (), xrefs: Iterable[str] = ()
    ) -> None:
        concept = self.concepts[concept_id]
        self.concepts[concept_id] = concept._replace(
            parents=(*concept.parents, *parents), xrefs=(*concept.xrefs, *xrefs)
        )

    def join(self, entry: Concept, same_as: str | None = None) -> str:
        """Add a concept of an outside source, or its wordings to the known one of that name.

        Only the name decides: the sources' synonyms are too loose to merge on. A known concept
        keeps its own name, type and parents.
        """
        known = same_as or self._joined.get(entry.id) or self.named(entry.name)
        if known:
            self.extend(known, xrefs=entry.xrefs)
        else:
            self.concepts[entry.id] = entry
        concept_id = self._joined[entry.id] = known or entry.id
        for text in entry.synonyms:
            if not self.knows(text):
                self.claim(term_for(text, concept_id))
        return concept_id

    def redirect(self, old: str, new: str | None) -> None:
        """Hand one concept's wordings and codes to another, or to none, and drop it."""
        # What stands above the new owner must not also come to stand below it.
        lineage = self.lineage(new) if new else set()
        dropped = self.concepts.pop(old)
        for terms in (*self._wordings.values(), self._abbreviations):
            terms[:] = [t._replace(concept_id=new) if t.concept_id == old else t for t in terms]
        if new:
            self.extend(new, xrefs=dropped.xrefs)
        for concept in list(self.concepts.values()):
            others = [each for each in concept.parents if self._joined.get(each, each) != old]
            if len(others) < len(concept.parents):
                heirs = (new,) if new and concept.id not in lineage else dropped.parents
                self.concepts[concept.id] = concept._replace(parents=(*others, *heirs))
        for source_id in [old, *(key for key, to in self._joined.items() if to == old)]:
            self._joined.pop(source_id, None)
            if new:
                self._joined[source_id] = new

    def lineage(self, concept_id: str) -> set[str]:
        """The concept and its ancestors."""

        def parents_of(each: str) -> Iterable[str]:
            parents = self.concepts[each].parents if each in self.concepts else ()
            return map(self._joined.get, parents, parents)

        return ancestors_of(concept_id, parents_of) | {concept_id}

    def finish(self) -> Vocabulary:
        """Give the concepts their synonyms. The terms are in order of priority."""
        keys = dict.fromkeys([*reversed(self._overruling), *self._wordings])
        terms = [term for key in keys for term in self._wordings.get(key, ())]
        terms += dict.fromkeys(self._abbreviations)
        synonyms = defaultdict(list)
        for term in terms:
            if not term.exact_case or not (term.needs or self.knows(term.text)):
                synonyms[term.concept_id].append(term.text.lower())
        concepts = [self._finished(each, synonyms[each.id]) for each in self.concepts.values()]
        # Format 2 writes equal values alike, whichever of them are one object.
        content = marshal.dumps(list(map(tuple, [*concepts, *terms])), 2)
        version = hashlib.sha256(content).hexdigest()[:12]
        return Vocabulary(version, {concept.id: concept for concept in concepts}, terms)

    def _finished(self, concept: Concept, synonyms: list[str]) -> Concept:
        parents = dict.fromkeys(map(self._joined.get, concept.parents, concept.parents))
        return Concept(
            concept.id,
            concept.name,
            concept.type,
            tuple([each for each in parents if each in self.concepts and each != concept.id]),
            tuple(dict.fromkeys([concept.name.lower(), *synonyms])),
            tuple(dict.fromkeys(concept.xrefs)),
            concept.tags,
        )
