"""A finished vocabulary, and the ways to look a concept up in it."""

import marshal
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from chartgraph.extraction.vocabulary.codes import CodeIndex, family_of
from chartgraph.extraction.vocabulary.model import Concept, Term, ancestors_of
from chartgraph.extraction.vocabulary.wordings import key_of, turned

# SNOMED's "(disorder)", and the tails of ICD titles.
_TITLE_TAIL = re.compile(r"\s*\([^()]*\)|,? (unspecified|NOS)\b.*", re.IGNORECASE)
_DETAIL = re.compile(r"^(acute|chronic|recurrent|primary) | (due to|caused by|with) .*", re.I)
_LONGEST_DRUG_NAME = 4  # words


@dataclass(frozen=True)
class Vocabulary:
    version: str
    concepts: Mapping[str, Concept]
    terms: Sequence[Term]

    @classmethod
    def unpacked(cls, data: bytes) -> "Vocabulary":
        version, concepts, terms = marshal.loads(data)
        by_id = {row[0]: Concept._make(row) for row in concepts}
        return cls(version, by_id, list(map(Term._make, terms)))

    def packed(self) -> bytes:
        """As plain tuples, which load several times as fast as pickled named ones."""
        concepts, terms = self.concepts.values(), self.terms
        return marshal.dumps((self.version, list(map(tuple, concepts)), list(map(tuple, terms))))

    def __reduce__(self) -> tuple[Any, ...]:
        return Vocabulary.unpacked, (self.packed(),)

    def find(self, name: str) -> Concept | None:
        """The concept with this id, name or wording."""
        if name in self.concepts:
            return self.concepts[name]
        found = self._spelt.get(name.strip().lower()) or self._keyed.get(key_of(name))
        return self.concepts[found] if found else None

    def ancestors(self, concept_id: str) -> set[str]:
        return ancestors_of(concept_id, lambda each: self.concepts[each].parents)

    def concepts_for_code(self, system: str, code: str, name: str | None = None) -> list[str]:
        """The concepts that a diagnosis or drug code means: by the code, or else by its name."""
        system, name = family_of(system or ""), name or ""
        if system == "OTHER":
            return []
        if system == "ICD10":
            found = self._codes.by_prefix(f"ICD10:{code}")
        elif system == "ICD9":
            found = self._codes.by_icd9(code)
        else:
            found = self._codes.exactly(f"{system}:{code.removeprefix('HP:')}")
        if not found and system not in ("RXNORM", "DRUG"):
            found = self._titled(name)
        if not found and system in ("RXNORM", "DRUG", ""):
            found = self._ingredients(name)
        wider = set().union(*map(self.ancestors, found))
        return sorted(set(found) - wider)

    def _titled(self, name: str) -> list[str]:
        title = _TITLE_TAIL.sub("", name)
        for wording in (title, _DETAIL.sub("", title)):
            if found := self._keyed.get(key_of(wording)) or self._keyed.get(
                key_of(turned(wording))
            ):
                return [found]
        return []

    def _ingredients(self, name: str) -> list[str]:
        """The drugs in a product's name: "24 HR Metformin hydrochloride 500 MG Oral Tablet"."""
        words, found = key_of(name).split(), []
        while words:
            for size in range(_LONGEST_DRUG_NAME, 0, -1):
                drug = self._keyed.get(" ".join(words[:size]))
                if drug and self.concepts[drug].type == "medication":
                    found.append(drug)
                    break
            del words[:size]
        return found

    @cached_property
    def _spelt(self) -> dict[str, str]:
        spelt = {t.text.lower(): t.concept_id for t in reversed(self.terms) if t.concept_id}
        return spelt | {c.name.lower(): c.id for c in reversed(list(self.concepts.values()))}

    @cached_property
    def _keyed(self) -> dict[str, str]:
        plain = (term for term in reversed(self.terms) if not term.exact_case)
        return {key_of(term.text): term.concept_id for term in plain if term.concept_id}

    @cached_property
    def _codes(self) -> CodeIndex:
        return CodeIndex(self.concepts)
