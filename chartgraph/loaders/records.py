"""What every loader yields, whatever the format."""

import datetime as dt
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

Attributes = Mapping[str, str | int | float | bool | dt.date]
NO_ATTRIBUTES: Attributes = MappingProxyType({})


class Origin(NamedTuple):
    """Where a record was read, with rows numbered as a spreadsheet shows them."""

    file: str
    row: int

    def __str__(self) -> str:
        return f"{self.file}, row {self.row}"


class Note(NamedTuple):
    origin: Origin
    id: str
    patient_id: str
    text: str | None  # None for a survey row
    source: str  # the format, never the file's name: table, folder, survey, mimic3, fhir, ...
    date: dt.date | None = None
    time: dt.time | None = None
    type: str | None = None
    encounter_id: str | None = None
    attributes: Attributes = NO_ATTRIBUTES
    answers: str | None = None  # a digest of a survey row's answers, to tell when they change


class Patient(NamedTuple):
    origin: Origin
    id: str
    sex: str | None = None  # F, M, or as written where it is neither
    birth_date: dt.date | None = None
    attributes: Attributes = NO_ATTRIBUTES  # birth_year, age and death_date go by these names


class Encounter(NamedTuple):
    origin: Origin
    id: str
    patient_id: str
    start: dt.date | None = None
    end: dt.date | None = None
    start_time: dt.time | None = None
    end_time: dt.time | None = None
    outcome: str | None = None  # whole data sets give died or survived
    attributes: Attributes = NO_ATTRIBUTES


class Code(NamedTuple):
    origin: Origin
    patient_id: str
    system: str  # ICD10, ICD9, ICD10PCS, ICD9PROC, SNOMED, RXNORM, NDC, LOINC, CPT, HCPCS, ...
    code: str  # ICD codes in upper case, with their dot
    kind: str = "diagnosis"  # or procedure, drug, lab
    name: str | None = None
    date: dt.date | None = None
    encounter_id: str | None = None
    value: float | str | None = None
    unit: str | None = None


class ImportedMention(NamedTuple):
    """A finding from another tool, or one answer of a survey."""

    origin: Origin
    note_id: str
    patient_id: str | None  # None where the format names only the note
    source: str  # survey, metamap, note_nlp, imported
    concept_id: str  # with its prefix, as in survey:nausea or umls:C0027497
    concept: str
    type: str  # symptom, disease or medication
    status: str
    date: dt.date | None = None
    start: int | None = None
    end: int | None = None
    grade: float | None = None
    type_is_guess: bool = False  # the source does not tell symptoms from diseases


class LeftOut(NamedTuple):
    """A row that gave no record of its own. Rows are counted by table and reason."""

    origin: Origin
    table: str  # notes, patients, encounters, codes or mentions
    reason: str


class Layout(NamedTuple):
    """How one file was understood."""

    file: str
    table: str
    columns: Mapping[str, str]  # the header as written, and what became of it


Record = Note | Patient | Encounter | Code | ImportedMention | LeftOut | Layout
