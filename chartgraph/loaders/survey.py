"""A symptom survey: one row an assessment, one column a symptom."""

from collections.abc import Iterator

from chartgraph.loaders import spellings
from chartgraph.loaders.files import File
from chartgraph.loaders.headers import snake_case
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.notes import names_patients
from chartgraph.loaders.records import ImportedMention, LeftOut, Note, Record
from chartgraph.loaders.rows import Reader, Row, Shape
from chartgraph.loaders.scratch import StableIds, digest, scratch
from chartgraph.loaders.survey_items import WORDS, Item, find_items
from chartgraph.loaders.values import BadCellError, parse_id
from chartgraph.messages import log

SURVEY = Shape(
    "notes",
    {},
    {
        "patient_id": (*spellings.PATIENT_ID, "record_id", "study_id", "respondent", "id"),
        "note_id": ("survey_id", "response_id", "assessment_id"),
        "date": ("survey_date", "assessment_date", "completed", "date_completed", *spellings.DATE),
        "encounter_id": spellings.ENCOUNTER_ID,
    },
)


def read_survey(file: File, inputs: Inputs) -> Iterator[Record]:
    reader = SURVEY.reader(file, inputs)
    items = find_items(reader)
    reader.uses.update({item.column: f"item (absent: {item.absent:g})" for item in items})
    reader.keep_other_columns()
    _report(reader, items)
    has_patients = names_patients(reader)
    yield reader.layout()
    with scratch(StableIds.SCHEMA) as database:
        ids = StableIds(database)
        for result in reader.results(lambda row: _assessment(row, items, has_patients, ids)):
            yield from [result] if isinstance(result, LeftOut) else result


def _report(reader: Reader, items: list[Item]) -> None:
    for absent in sorted({item.absent for item in items}):
        names = ", ".join(item.name for item in items if item.absent == absent)
        meaning = f'{absent:g} or "no"'
        log.info(f'{reader.table.name}: {meaning} is taken as "absent" for the items {names}.')
    if codes := sorted({code for item in items for code in item.no_answer}):
        log.warning(f"Taken as no answer: {', '.join(f'{code:g}' for code in codes)}.")
    others = ", ".join(attribute.name for attribute in reader.attributes)
    log.info(
        (f"Not taken as items: {others}. " if others else "")
        + 'Choose the items with --survey-item, and the "absent" value with --survey-absent.'
    )


def _assessment(row: Row, items: list[Item], has_patients: bool, ids: StableIds) -> list[Record]:
    patient_id = row.id("patient_id") if has_patients else None
    date, time = row.moment("date")
    attributes = row.attributes()
    answers = {item: item.answer(row.cells) for item in items}
    given = sorted(
        (snake_case(item.name), answer) for item, answer in answers.items() if answer is not None
    )
    # A patient and a date name the assessment, so that a corrected answer replaces the old one.
    about = sorted(snake_case(item.name) for item in items) if patient_id and date else given
    rest = digest(given, time, attributes) if patient_id else None
    note_id = parse_id(row["note_id"]) or ids.make(digest(patient_id, date, about), rest)
    note = Note(
        row.origin,
        id=note_id,
        patient_id=patient_id or note_id,
        text=None,
        source="survey",
        date=date,
        time=time,
        type="survey",
        encounter_id=row.link("encounter_id"),
        attributes=attributes,
        answers=digest(given, sorted(item.absent for item in items)),
    )
    return [note, *(_mention(row, note, i, a) for i, a in answers.items() if a is not None)]


def _mention(row: Row, note: Note, item: Item, answer: float | str) -> ImportedMention:
    if isinstance(answer, str) and answer not in WORDS:
        cited = row.reader.table.cite(item.column, answer)
        raise BadCellError(f"{cited} is not a number, yes or no. Mend it, or leave it blank.")
    grade, absent = (WORDS[answer], 0.0) if isinstance(answer, str) else (answer, item.absent)
    if grade < 0 <= absent:
        cited = row.reader.table.cite(item.column, f"{grade:g}")
        raise BadCellError(f"{cited} is below the scale. Leave a missing answer blank.")
    return ImportedMention(
        row.origin,
        note_id=note.id,
        patient_id=note.patient_id,
        source="survey",
        concept_id=f"survey:{snake_case(item.name)}",
        concept=item.name,
        type="symptom",
        status="absent" if grade == absent else "present",
        date=note.date,
        grade=float(grade),
    )
