"""A finished vocabulary, and the ways to look a concept up in it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from chartgraph.extraction.vocabulary.model import Concept, Term


@dataclass(frozen=True)
class Vocabulary:
    version: str
    concepts: Mapping[str, Concept]
    terms: Sequence[Term]

    def find(self, name: str) -> Concept | None:
        """The concept with this id, name or wording."""
        return self.concepts.get(self._named.get(name.strip().lower(), name))

    def ancestors(self, concept_id: str) -> set[str]:
        """Every concept that this one is a kind of, itself left out."""
        found: set[str] = set()
        waiting = [concept_id]
        while waiting:
            new = set(self.concepts[waiting.pop()].parents) - found
            found |= new
            waiting += new
        return found - {concept_id}

    def concepts_for_code(self, system: str, code: str, name: str | None = None) -> list[str]:
        """The concepts that a diagnosis or drug code means."""
        key = re.sub(r"[\W_]|CM", "", system.upper()) + ":" + code.replace(".", "")
        for end in range(len(key), 0, -1):
            if key[:end] in self._coded:
                return list(self._coded[key[:end]])
        concept = self.find(name or "")
        return [concept.id] if concept else []

    @cached_property
    def _named(self) -> dict[str, str]:
        return {term.text.lower(): term.concept_id for term in self.terms if term.concept_id}

    @cached_property
    def _coded(self) -> dict[str, list[str]]:
        coded = defaultdict(list)
        for concept in self.concepts.values():
            for xref in concept.xrefs:
                coded[xref.replace(".", "")].append(concept.id)
        return coded
