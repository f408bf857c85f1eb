"""The CONCEPT table, which gives concept ids their names and codes."""

from typing import NamedTuple

from chartgraph.loaders.data_sets import Lookups
from chartgraph.loaders.rows import Row

# Standard concepts that are understood with no CONCEPT table.
NAMES = {
    "8507": "M",
    "8532": "F",
    "9201": "Inpatient Visit",
    "9202": "Outpatient Visit",
    "9203": "Emergency Room Visit",
    "4216643": "Patient died",
}


class Concept(NamedTuple):
    name: str
    domain: str
    vocabulary: str
    code: str
    concept_class: str


def remember_concept(row: Row, lookups: Lookups) -> None:
    fields = ("concept_name", "domain_id", "vocabulary_id", "concept_code", "concept_class_id")
    lookups.put("concept", row.id("concept_id"), [row[field] for field in fields])


def concept_id_in(row: Row, field: str) -> str | None:
    found = row.link(field)
    return None if found == "0" else found  # 0 means unmapped


def concept_in(row: Row, field: str, lookups: Lookups) -> Concept | None:
    found = lookups.get("concept", concept_id_in(row, field))
    return Concept(*found) if found else None


def name_in(row: Row, stem: str, lookups: Lookups) -> str | None:
    """The name of the standard concept in <stem>_concept_id, else the source's own value."""
    field = f"{stem}_concept_id"
    concept = concept_in(row, field, lookups)
    known = NAMES.get(row.link(field) or "")
    return known or (concept.name if concept else row.label(f"{stem}_source_value"))
