"""NOTE_NLP: the mentions that another tool found."""

import re

from chartgraph.loaders.data_sets import Lookups
from chartgraph.loaders.headers import key_of
from chartgraph.loaders.mentions import OTHER_TYPE
from chartgraph.loaders.omop.concepts import concept_id_in, concept_in
from chartgraph.loaders.records import ImportedMention
from chartgraph.loaders.rows import LeaveOutError, Row
from chartgraph.loaders.values import NO, keyword, parse_flag

# The first of these that a mention's modifiers hold gives its status.
MODIFIERS = {
    "family": ("family", "familyhistory"),
    "absent": ("negation", "negated"),
    "conditional": ("conditional", "hypothetical"),
    "possible": ("ruleout", "uncertain", "uncertainty"),
    "historical": ("historical", "history", "historyof"),
}
_UNSET = {*NO, "", "affirmed", "none", "null", "notnegated", "certain"}


def mention(row: Row, lookups: Lookups) -> ImportedMention:
    fields = ("note_nlp_concept_id", "note_nlp_source_concept_id")
    field = next((field for field in fields if concept_id_in(row, field)), None)
    if field is None:
        raise LeaveOutError("not mapped to a concept")
    concept, words = concept_in(row, field, lookups), row["lexical_variant"]
    if concept and concept.domain not in ("Condition", "Observation", "Drug", ""):
        raise LeaveOutError(OTHER_TYPE)
    stated = concept and (
        "medication"
        if concept.domain == "Drug"
        else "disease"
        if concept.concept_class == "Disorder"
        else None
    )
    offsets = [int(number) for number in re.findall(r"(?<![.\d])\d+", row["offset"])]
    span = (offsets[0], (*offsets, offsets[0] + len(words))[1]) if offsets else (None, None)
    return ImportedMention(
        row.origin,
        note_id=row.id("note_id"),
        patient_id=None,
        source="note_nlp",
        concept_id=f"omop:{row.link(field)}",
        concept=concept.name if concept else words or row[field],
        type=stated or "symptom",
        status=_status(row),
        start=span[0],
        end=span[1],
        type_is_guess=not stated,
    )


def _status(row: Row) -> str:
    pairs = re.findall(
        r"([a-z][a-z_ -]*?)[\"']?\s*[=:]\s*[\"']?([\w-]*)", row["term_modifiers"].lower()
    )
    modifiers = {key_of(name): key_of(value) for name, value in pairs}
    subject = modifiers.get("subject") or modifiers.get("experiencer") or "patient"
    if subject not in ("patient", "self", "true") or modifiers.get("status") == "familyhistoryof":
        return "family"
    certainty = modifiers.get("certainty", "")
    implied = {"negated": "absent", "hypothetical": "conditional", "possible": "possible"}
    for status, names in MODIFIERS.items():
        if implied.get(certainty) == status or any(
            modifiers.get(n, "") not in _UNSET for n in names
        ):
            return status
    if parse_flag(row["term_exists"]) is False:
        # False also covers relatives, plans and doubts, so it is no denial.
        raise LeaveOutError("term_exists is false, and term_modifiers does not say why")
    return "historical" if re.match(r"past|histor", keyword(row["term_temporal"])) else "present"
