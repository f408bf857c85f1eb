"""A plain table of the mentions that another tool found."""

import re
from collections.abc import Iterator

from chartgraph.loaders import spellings
from chartgraph.loaders.files import File
from chartgraph.loaders.headers import snake_case
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import ImportedMention, Record
from chartgraph.loaders.rows import LeaveOutError, Row, Shape
from chartgraph.loaders.values import is_missing, parse_flag, parse_id
from chartgraph.statuses import RELATIONSHIP_OF

MENTIONS = Shape(
    "mentions",
    {
        "note_id": spellings.NOTE_ID,
        "concept": (
            *("concept_name", "preferred_name", "pretty_name", "preferred_text", "symptom"),
            *("term", "entity", "finding"),
        ),
    },
    {
        "patient_id": spellings.PATIENT_ID,
        "concept_id": ("cui", "umls_cui"),
        "type": ("concept_type", "entity_type", "semantic_type", "semtype", "semtypes", "tui"),
        "status": ("assertion", "assertion_status", "certainty"),
        "negated": ("is_negated", "negation", "negex", "neg"),
        "polarity": (),
        "date": spellings.NOTE_DATE,
        "start": ("begin", "start_char", "start_offset"),
        "end": ("end_char", "end_offset"),
    },
)

# The UMLS semantic types that the papers use, by abbreviation, code and name.
SEMANTIC_TYPES = {
    **dict.fromkeys(("sosy", "t184", "sign_or_symptom"), "symptom"),
    **dict.fromkeys(("mobd", "t048", "mental_or_behavioral_dysfunction"), "symptom"),
    **dict.fromkeys(("dsyn", "t047", "disease_or_syndrome"), "disease"),
    **dict.fromkeys(("neop", "t191", "neoplastic_process"), "disease"),
}
TYPES = {
    **SEMANTIC_TYPES,
    **dict.fromkeys(("symptom", "sign", "sign_symptom", "sign_symptom_mention"), "symptom"),
    **dict.fromkeys(("disease", "diagnosis", "disorder", "disease_disorder"), "disease"),
    **dict.fromkeys(("medication", "drug", "medication_mention"), "medication"),
    "disease_disorder_mention": "disease",
}
UNDECIDED_TYPES = ("problem", "finding", "condition")
OTHER_TYPE = "not a symptom, disease or medication"
STATUSES = {
    **{status: status for status in RELATIONSHIP_OF},
    **{relationship.lower(): status for status, relationship in RELATIONSHIP_OF.items()},
    **dict.fromkeys(("affirmed", "positive", "confirmed", "current", "yes", "certain"), "present"),
    **dict.fromkeys(("negated", "negative", "denied", "no", "ruled_out"), "absent"),
    **dict.fromkeys(("uncertain", "suspected", "probable", "rule_out"), "possible"),
    **dict.fromkeys(("history", "past", "resolved"), "historical"),
    **dict.fromkeys(("someone_else", "associated_with_someone_else"), "family"),
    "hypothetical": "conditional",
}


def read_mentions(file: File, inputs: Inputs) -> Iterator[Record]:
    return MENTIONS.reader(file, inputs).records(_mention)


def _mention(row: Row) -> ImportedMention:
    note_id, concept = row.id("note_id"), row.label("concept")
    if not concept:
        raise LeaveOutError("no concept")
    start, end = row.number("start"), row.number("end")
    span = (None, None) if start is None or end is None else (int(start), int(end))
    stated_type = _type(row["type"])
    return ImportedMention(
        row.origin,
        note_id=note_id,
        patient_id=parse_id(row["patient_id"]) or None,
        source="imported",
        concept_id=_concept_id(row.link("concept_id"), concept),
        concept=concept,
        type=stated_type or "symptom",
        status=_status(row),
        date=row.date("date"),
        start=span[0],
        end=span[1],
        type_is_guess=stated_type is None,
    )


def _concept_id(given: str | None, name: str) -> str:
    if given and re.fullmatch(r"C\d{7}", given):
        return f"umls:{given}"
    return f"imported:{given or snake_case(name.lower()) or name}"


def _type(cell: str) -> str | None:
    name = snake_case(cell)
    if is_missing(cell) or name in UNDECIDED_TYPES:
        return None
    for each in (name, name.removesuffix("s"), *map(snake_case, re.split(r"[,;|]", cell))):
        if each in TYPES:
            return TYPES[each]
    raise LeaveOutError(OTHER_TYPE)


def _status(row: Row) -> str:
    status = "present" if is_missing(row["status"]) else STATUSES.get(snake_case(row["status"]))
    if status is None:
        raise row.bad("status", f"is not a status. Use one of: {', '.join(RELATIONSHIP_OF)}.")
    # cTAKES writes a polarity of -1 for a negated mention.
    negative = (
        row["polarity"] in ("-1", "-1.0") or STATUSES.get(row["polarity"].lower()) == "absent"
    )
    return "absent" if status != "family" and (negative or _is_negated(row)) else status


def _is_negated(row: Row) -> bool:
    cell = row["negated"]
    flag = {"negated": True, "affirmed": False}.get(cell.lower(), parse_flag(cell))
    if flag is None and not is_missing(cell):
        raise row.bad("negated", "is neither yes nor no. Write 1 or 0.")
    return bool(flag)
