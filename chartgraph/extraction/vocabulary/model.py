"""Concepts, and the wordings that name them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

TYPES = ("symptom", "disease", "medication")
OWN_PREFIX = "cg:"  # of the ids in our data files
USER_PREFIX = "user:"  # of the concepts that a user's table adds


class Concept(NamedTuple):
    id: str
    name: str
    type: str  # symptom, disease or medication
    parents: tuple[str, ...] = ()  # a drug's parents are its classes
    synonyms: tuple[str, ...] = ()  # lower case, the name among them
    xrefs: tuple[str, ...] = ()  # ICD10:R11.0, ICD9:787.02, HP:0002018, UMLS:C0027497
    tags: tuple[str, ...] = ()  # chronic, social, mental, class, regimen, vague


class Term(NamedTuple):
    text: str
    concept_id: str | None  # None for a look-alike, which hides the terms inside it
    exact_case: bool = False  # abbreviations such as "MS" and "ALL"
    needs: tuple[str, ...] = ()  # counts only with one of these words nearby
    unless: tuple[str, ...] = ()  # never counts with one of these words nearby


def ancestors_of(concept_id: str, parents_of: Callable[[str], Iterable[str]]) -> set[str]:
    """Every concept that this one is a kind of, itself left out."""
    found: set[str] = set()
    waiting = [concept_id]
    while waiting:
        new = set(parents_of(waiting.pop())) - found
        found |= new
        waiting += new
    return found - {concept_id}
