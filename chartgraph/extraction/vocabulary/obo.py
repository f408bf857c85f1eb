"""Ontologies in the OBO format, of which the Human Phenotype Ontology (HPO) is built in."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from chartgraph.errors import ChartgraphError
from chartgraph.extraction.vocabulary.builder import Builder
from chartgraph.extraction.vocabulary.cleaning import (
    is_everyday_wording,
    is_safe_wording,
    spoken_name,
)
from chartgraph.extraction.vocabulary.model import OWN_PREFIX, Concept

_LINE = re.compile(r"\n(\[\w+\]|(?:id|name|is_a|xref|is_obsolete|(?:exact_)?synonym):)(.*)")
_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_VALUE = re.compile(r"(?:[^\\!{]|\\.)*")  # up to the modifiers or the comment
_ESCAPE = re.compile(r"\\(.)")
_SYSTEMS = {
    "UMLS": "UMLS", "UMLS_CUI": "UMLS", "SNOMEDCT_US": "SNOMED", "SCTID": "SNOMED",
    "ICD10CM": "ICD10", "ICD9CM": "ICD9", "RXNORM": "RXNORM",
}  # fmt: skip
_TYPE_OF_PREFIX = {
    "DOID": "disease", "MONDO": "disease", "ORPHA": "disease", "Orphanet": "disease",
    "CHEBI": "medication", "DRON": "medication",
}  # fmt: skip
_TYPE_OF_ANCESTOR = {
    "disease": "disease", "disorder": "disease", "drug": "medication", "medication": "medication",
}  # fmt: skip

_PHENOTYPE, _NEOPLASM, _SKIN = "HP:0000118", "HP:0002664", "HP:0001574"
_DISEASE_NAME = re.compile(
    r"(itis|osis|oma|pathy|iasis|disease|disorder|syndrome|infections?|deficiency|failure)\b"
)


@dataclass
class Stanza:
    id: str = ""
    name: str = ""
    parents: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    xrefs: list[str] = field(default_factory=list)
    obsolete: bool = False


def read_obo(path: Path) -> dict[str, Stanza]:
    """The terms in use, each with its exact synonyms alone."""
    stanzas = []
    stanza = Stanza()
    for tag, value in _LINE.findall("\n" + path.read_text(encoding="utf-8-sig", errors="replace")):
        if tag[0] == "[":
            stanza = Stanza()
            if tag == "[Term]":
                stanzas.append(stanza)
        else:
            _read_line(stanza, tag, value.strip())
    terms = {each.id: each for each in stanzas if each.id and each.name and not each.obsolete}
    if not terms:
        raise ChartgraphError(
            f"{path.name} has no [Term] with an id and a name. Give an OBO file, saved as UTF-8."
        )
    return terms


def _read_line(stanza: Stanza, tag: str, value: str) -> None:
    if tag == "xref:":
        system, _, code = value.partition(" ")[0].partition(":")
        if system in _SYSTEMS:
            stanza.xrefs.append(f"{_SYSTEMS[system]}:{code}")
    elif tag == "is_a:":
        stanza.parents.append(_plain(value.partition(" ")[0]))
    elif tag == "id:":
        stanza.id = _plain(value)
    elif tag == "name:":
        stanza.name = _plain(value)
    elif tag == "is_obsolete:":
        stanza.obsolete = value.startswith("true")
    elif (found := _SYNONYM.match(value)) and (found[2] == "EXACT" or tag == "exact_synonym:"):
        stanza.synonyms.append(_unescaped(found[1]))


def _plain(value: str) -> str:
    if "\\" in value or "!" in value or "{" in value:
        return _unescaped(_VALUE.findall(value)[0]).strip()
    return value


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda escape: " " if escape[1] in "Wnt" else escape[1], text)


def add_obo(builder: Builder, path: Path) -> None:
    terms = read_obo(path)
    above = _ancestry(terms, path)
    if _PHENOTYPE in terms:
        _add_phenotypes(builder, terms, above)
        return
    for term in terms.values():
        names = [terms[each].name.lower() for each in sorted(above(term.id) | {term.id})]
        by_name = next((_TYPE_OF_ANCESTOR[n] for n in names if n in _TYPE_OF_ANCESTOR), "symptom")
        kind = _TYPE_OF_PREFIX.get(term.id.partition(":")[0], by_name)
        wordings = list(filter(is_safe_wording, [term.name, *term.synonyms]))
        builder.join(_entry(term, kind, term.parents, wordings))


def _add_phenotypes(
    builder: Builder, terms: dict[str, Stanza], above: Callable[[str], frozenset[str]]
) -> None:
    """HPO's findings, without its headings ("Abnormality of the ear") and modifiers ("Mild")."""
    kept = {
        term.id
        for term in terms.values()
        if _PHENOTYPE in above(term.id)
        and (is_everyday_wording(term.name, builder) or builder.owner(term.name))
    }
    structural = {term.id for term in terms.values() if term.name.endswith("morphology")}
    for term in terms.values():
        if term.id not in kept:
            continue
        ancestors = above(term.id)
        is_disease = (
            _NEOPLASM in ancestors
            or _DISEASE_NAME.search(term.name)
            or (_SKIN not in ancestors and not structural.isdisjoint(ancestors))
        )
        # A lone word among the synonyms is too often an ordinary one.
        phrases = [text for text in term.synonyms if " " in text or len(text) > 11]
        # HPO's are also too loose for our own concepts: its weight loss is "low body weight" too.
        if (builder.named(term.name) or "").startswith(OWN_PREFIX):
            phrases = []
        texts = dict.fromkeys([term.name, *phrases])  # most repeat their name among the synonyms
        wordings = [text for text in texts if is_everyday_wording(text, builder)]
        parents = [parent for parent in term.parents if parent in kept]
        builder.join(_entry(term, "disease" if is_disease else "symptom", parents, wordings))


def _entry(term: Stanza, kind: str, parents: list[str], wordings: list[str]) -> Concept:
    xrefs = (term.id, *term.xrefs)
    return Concept(term.id, spoken_name(term.name), kind, tuple(parents), tuple(wordings), xrefs)


def _ancestry(terms: dict[str, Stanza], path: Path) -> Callable[[str], frozenset[str]]:
    @cache
    def above(term_id: str) -> frozenset[str]:
        parents = [parent for parent in terms[term_id].parents if parent in terms]
        return frozenset(parents).union(*map(above, parents))

    try:
        for term_id in terms:
            above(term_id)
    except RecursionError:
        raise ChartgraphError(
            f"{path.name}: the is_a lines above {term_id} run in a circle. Remove one of them."
        ) from None
    return above
