"""A symptom survey: one row an assessment, one column a symptom."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from chartgraph.errors import ChartgraphError
from chartgraph.loaders import spellings
from chartgraph.loaders.files import File
from chartgraph.loaders.headers import key_of, snake_case
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.notes import names_patients
from chartgraph.loaders.records import ImportedMention, LeftOut, Note, Record
from chartgraph.loaders.rows import Reader, Row, Shape
from chartgraph.loaders.scratch import StableIds, digest, scratch
from chartgraph.loaders.values import (
    BadCellError,
    is_missing,
    keyword,
    parse_id,
    parse_number,
    tidy,
)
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

# Answers in words say for themselves which is "absent".
WORDS = {
    **dict.fromkeys(("no", "n", "false", "absent", "none", "never", "not at all", "unchecked"), 0),
    **dict.fromkeys(("yes", "y", "true", "present", "checked", "mild", "slight", "rarely"), 1),
    **dict.fromkeys(("a little", "a little bit", "several days", "slightly"), 1),
    **dict.fromkeys(("moderate", "moderately", "somewhat", "sometimes", "occasionally"), 2),
    **dict.fromkeys(("severe", "often", "frequently", "quite a bit", "nearly every day"), 3),
    **dict.fromkeys(("very severe", "always", "almost constantly", "very much", "extremely"), 4),
    "more than half the days": 2,
}
# Small whole numbers under these headers describe the person or the visit, not a symptom.
_NOT_A_SYMPTOM = re.compile(
    r"(^|_)(id|mrn|age|gender|race|ethnicity|education|marital|income|insurance|total|sum|bmi"
    r"|stage|ecog|cohort|timepoint|wave|complete)(_|\d*$)"
    r"|^(group|site|visit|cycle|week|month|year|day|time|score|weight|height|male|female|married"
    r"|smoker|smoking|employed|treatment|diabetes|row|no|sex|arm|)(_?(number|no|kg|cm|status|point))?$"
)
ANSWERS_TO_RULE_OUT_ZERO = 30
MAX_LEVELS = 1_000


Answers = Counter[float | str | None]


class Item(NamedTuple):
    column: int
    name: str
    absent: float


@lru_cache(maxsize=4096)
def _answer(cell: str) -> float | str | None:
    """A number, a word, or None for no answer."""
    word = keyword(cell)
    if word not in WORDS and is_missing(word):
        return None
    number = parse_number(word)
    return word if number is None else number


def read_survey(file: File, inputs: Inputs) -> Iterator[Record]:
    reader = SURVEY.reader(file, inputs)
    items = _items(reader)
    reader.uses.update({item.column: f"item (absent: {item.absent:g})" for item in items})
    reader.keep_other_columns()
    _report(reader, items)
    has_patients = names_patients(reader)
    yield reader.layout()
    with scratch(StableIds.SCHEMA) as database:
        ids = StableIds(database)
        for result in reader.results(lambda row: _assessment(row, items, has_patients, ids)):
            yield from [result] if isinstance(result, LeftOut) else result


def _items(reader: Reader) -> list[Item]:
    table, inputs = reader.table, reader.inputs
    if inputs.survey_items:
        headers = _named_columns(reader)
    else:
        headers = {
            index: header
            for index, header in enumerate(table.header)
            if index not in reader.uses and not _NOT_A_SYMPTOM.search(snake_case(header))
        }
    answers: dict[int, Answers] = {column: Counter() for column in headers}
    for _, cells, is_data in table.rows():
        for column, seen in answers.items() if is_data else ():
            if len(seen) < MAX_LEVELS:
                seen[_answer(cells[column])] += 1
    if not inputs.survey_items:
        answers = _scales(answers)
    if not answers:
        raise ChartgraphError(
            f"{table.name} has no column of yes/no answers or severities. "
            "Name the symptom columns with --survey-item."
        )
    numbers = {
        i: {a: n for a, n in seen.items() if isinstance(a, float)} for i, seen in answers.items()
    }
    floors = _floors(numbers, inputs.survey_absent, table.name)
    return [Item(column, tidy(headers[column]), floors[column]) for column in answers]


def _named_columns(reader: Reader) -> dict[int, str]:
    columns = {key_of(header): index for index, header in enumerate(reader.table.header)}
    given = reader.inputs.survey_items
    names = [
        name for each in given for name in ([each] if key_of(each) in columns else each.split(","))
    ]
    for name in names:
        if key_of(name) not in columns:
            raise reader.table.missing(f'"{name}"', "Check --survey-item.")
    return {columns[key_of(name)]: reader.table.header[columns[key_of(name)]] for name in names}


def _scales(answers: dict[int, Answers]) -> dict[int, Answers]:
    """The columns that hold nothing but answers on a scale: to 10, unless most go to 100."""

    def fits(seen: Answers, top: int) -> bool:
        given = seen.keys() - {None}
        return bool(given) and all(
            0 <= a <= top if isinstance(a, float) else a in WORDS for a in given
        )

    short, wide = ({i: seen for i, seen in answers.items() if fits(seen, top)} for top in (10, 100))
    return short if 2 * len(short) >= len(wide) else wide


def _floors(
    counts: dict[int, dict[float, int]], given: float | None, name: str
) -> dict[int, float]:
    """Each item's "absent". One floor holds for the whole scale: an item may never reach it."""
    graded = {i for i, seen in counts.items() if 0 not in seen or not seen.keys() <= {0, 1}}
    if given is not None:
        return {i: given if i in graded else 0 for i in counts}
    # Columns of 0 and 1 may be yes/no items beside a scale from 1; a few answers cannot show it.
    if sum(sum(counts[i].values()) for i in graded) < ANSWERS_TO_RULE_OUT_ZERO:
        graded = set(counts)
    values = {value for i in graded for value in counts[i]}
    if values <= {0, 1}:
        return dict.fromkeys(counts, 0)
    if min(values) > 1 or min(values) < 0 or values == {1, 2}:  # 1 and 2 may be yes and no
        raise ChartgraphError(
            f"{name}: the answers run from {min(values):g} to {max(values):g}, so it is not plain "
            'which means "absent". Name that value with --survey-absent.'
        )
    return {i: int(min(values)) if i in graded else 0 for i in counts}


def _report(reader: Reader, items: list[Item]) -> None:
    for absent in sorted({item.absent for item in items}):
        names = ", ".join(item.name for item in items if item.absent == absent)
        meaning = f'{absent:g} or "no"'
        log.info(f'{reader.table.name}: {meaning} is taken as "absent" for the items {names}.')
    others = ", ".join(attribute.name for attribute in reader.attributes)
    log.info(
        (f"Not taken as items: {others}. " if others else "")
        + 'Choose the items with --survey-item, and the "absent" value with --survey-absent.'
    )


def _assessment(row: Row, items: list[Item], has_patients: bool, ids: StableIds) -> list[Record]:
    patient_id = row.id("patient_id") if has_patients else None
    date, time = row.moment("date")
    attributes = row.attributes()
    answers = {item: _answer(row.cells[item.column]) for item in items}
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
        cited = row.reader.cite(item.column, answer)
        raise BadCellError(f"{cited} is not a number, yes or no. Mend it, or leave it blank.")
    grade, absent = (WORDS[answer], 0.0) if isinstance(answer, str) else (answer, item.absent)
    if grade < 0 <= absent:
        cited = row.reader.cite(item.column, f"{grade:g}")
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
