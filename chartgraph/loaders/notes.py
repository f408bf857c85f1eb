"""A plain table of notes."""

import datetime as dt
from collections.abc import Iterator
from functools import partial

from chartgraph.loaders import spellings, split_notes
from chartgraph.loaders.files import File
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Note, Record
from chartgraph.loaders.rows import LeaveOutError, Reader, Row, Shape
from chartgraph.loaders.scratch import StableIds, digest, scratch
from chartgraph.loaders.values import parse_flag, parse_id
from chartgraph.messages import log

NOTES = Shape(
    "notes",
    {
        "text": (
            *("note_text", "report_text", "document_text", "doc_text", "clinical_note", "note_txt"),
            *("clinical_notes", "clinical_text", "note_body", "note_content", "full_text"),
            *("free_text", "transcription", "narrative", "note", "notes", "content", "report"),
            *("letter_text", "letter_body", "clinic_letter", "letter"),
        )
    },
    {
        "patient_id": spellings.PATIENT_ID,
        "note_id": (*spellings.NOTE_ID, "id"),
        "date": spellings.NOTE_DATE,
        "time": ("note_time", "charttime"),
        "note_type": (
            *("type", "category", "document_type", "doc_type", "report_type", "note_category"),
            *("note_class", "note_type_name", "note_title", "letter_type"),
        ),
        "encounter_id": spellings.ENCOUNTER_ID,
        "is_error": (),
    },
)


def read_notes(file: File, inputs: Inputs, about: File | None = None) -> Iterator[Record]:
    """`about` is a second table that says whose each note is, as Epic's HNO_INFO does."""
    table = NOTES.open(file, inputs)
    with scratch(StableIds.SCHEMA + split_notes.SCHEMA) as database:
        if about:
            table = split_notes.widened(table, split_notes.ABOUT.reader(about, inputs), database)
        is_split = split_notes.is_split(table, inputs)
        optional = {**NOTES.optional, **split_notes.FIELDS} if is_split else NOTES.optional
        reader = Reader(table, NOTES._replace(optional=optional), inputs)
        reader.keep_other_columns()
        _point_out_dates(reader)
        build = partial(_note, has_patients=names_patients(reader), ids=StableIds(database))
        yield from (
            split_notes.joined(reader, build, database) if is_split else reader.records(build)
        )


def _point_out_dates(reader: Reader) -> None:
    """A column of dates may be of births or operations, so it is never taken unasked."""
    dated = [reader.table.header[a.column].strip() for a in reader.attributes if a.kind == "date"]
    if dated and "date" not in reader.columns and "date" not in reader.inputs.columns:
        log.warning(
            f"{reader.table.name}: the notes have no date, though these columns hold dates: "
            f'{", ".join(dated)}. If one is the note\'s, add --column "date={dated[0]}".'
        )


def names_patients(reader: Reader) -> bool:
    if reader.has("patient_id"):
        return True
    log.warning(
        f"{reader.table.name} has no patient column, so each row is its own patient. "
        "If it has one, name it with --column patient_id=HEADER."
    )
    return False


def _note(row: Row, has_patients: bool, ids: StableIds) -> Note:
    check_not_in_error(row)
    text = row.note_text()
    patient_id = row.id("patient_id") if has_patients else None
    date, time = row.moment_with_clock("date", "time")
    note_type, encounter_id = row.label("note_type"), row.link("encounter_id")
    attributes = row.attributes()
    note_id = parse_id(row["note_id"])
    if not note_id:
        rest = digest(time, note_type, encounter_id, text, attributes) if patient_id else None
        note_id = ids.make(content_id(patient_id, date, text), rest)
    return Note(
        row.origin,
        id=note_id,
        patient_id=patient_id or note_id,
        text=text,
        source="table",
        date=date,
        time=time,
        type=note_type,
        encounter_id=encounter_id,
        attributes=attributes,
    )


def content_id(patient_id: str | None, date: dt.date | None, text: str) -> str:
    """The id of a note that comes with none."""
    return digest(patient_id, date, " ".join(text.split()))


def check_not_in_error(row: Row) -> None:
    if (flag := row["is_error"]) and parse_flag(flag):
        raise LeaveOutError("marked as an error")
