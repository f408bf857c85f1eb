"""Plain tables of patients and of encounters."""

import re
from collections.abc import Iterator
from typing import Any

from chartgraph.loaders import spellings
from chartgraph.loaders.files import File
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Encounter, Patient, Record
from chartgraph.loaders.rows import Row, Shape, filled
from chartgraph.loaders.values import (
    is_missing,
    keyword,
    parse_category,
    parse_number,
    parse_sex,
    whole_if_possible,
)

PATIENTS = Shape(
    "patients",
    {"patient_id": (*spellings.PATIENT_ID, "id")},
    {
        "sex": ("gender", "sex_at_birth", "birth_sex", "patient_sex", "patient_gender"),
        "birth_date": ("dob", "date_of_birth", "birth_datetime", "birth_dt", "birthday", "born"),
        "birth_year": ("year_of_birth", "yob"),
        "age": ("age_years", "age_in_years", "age_yrs", "patient_age"),
        "death_date": ("dod", "date_of_death", "death_datetime", "death_dt"),
    },
)
ENCOUNTERS = Shape(
    "encounters",
    {
        "patient_id": spellings.PATIENT_ID,
        "encounter_id": (*spellings.ENCOUNTER_ID, "id"),
        "start": (
            *("start_date", "start_datetime", "admit_date", "admitted", "admission_date"),
            *("admit_dt", "hosp_admsn_time", "admission", "visit_start_date", "encounter_start"),
            *("admittime", "admission_time", "date", "visit_date", "encounter_date", "start_time"),
            *spellings.DATE,
        ),
    },
    {
        "end": (
            *("end_date", "end_datetime", "discharge_date", "discharged", "disch_date", "disch_dt"),
            *("hosp_disch_time", "visit_end_date", "encounter_end", "stop", "dischtime"),
            *("discharge_time", "end_time"),
        ),
        "start_time": ("admittime", "admission_time"),
        "end_time": ("dischtime", "discharge_time"),
        "outcome": ("discharge_disposition", "disposition", "discharge_status"),
    },
)

# Exports that hide the oldest ages write them as 90+ or >89.
_AGE = re.compile(
    r"(>?)(=?) ?(\d+(?:[.,]\d+)?) ?\+? ?(?:y|y[./]?o\.?|yrs?|years?(?: old)?)?", re.IGNORECASE
)


def read_patients(file: File, inputs: Inputs) -> Iterator[Record]:
    reader = PATIENTS.reader(file, inputs)
    reader.keep_other_columns()
    return reader.records(_patient)


def _patient(row: Row) -> Patient:
    patient_id = row.id("patient_id")
    year_alone = re.fullmatch(r"((?:18|19|20)\d\d)(\.0|-\d\d)?", row["birth_date"])
    year = float(year_alone[1]) if year_alone else row.number("birth_year")
    if year and not 0 < year <= 9999:
        raise row.bad("birth_year", "is not a year. Mend it, or leave it blank.")
    declared = {"birth_year": year and int(year), "death_date": row.date("death_date")}
    return Patient(
        row.origin,
        patient_id,
        parse_sex(row["sex"]),
        None if year_alone else row.date("birth_date"),
        row.attributes() | filled(declared) | _age(row["age"]),
    )


def _age(cell: str) -> dict[str, Any]:
    """The age as a number; one that is no plain number is also kept as written."""
    if is_missing(cell):
        return {}
    if (number := parse_number(cell)) is not None:
        return {"age": whole_if_possible(number)}
    if match := _AGE.fullmatch(cell):
        years = float(match[3].replace(",", ".")) + bool(match[1] and not match[2])
        return {"age": whole_if_possible(years), "age_as_written": cell}
    return {"age_as_written": cell}


def read_encounters(file: File, inputs: Inputs) -> Iterator[Record]:
    reader = ENCOUNTERS.reader(file, inputs)
    reader.keep_other_columns()
    outcomes: dict[str, str] = {}
    return reader.records(lambda row: _encounter(row, outcomes))


def _encounter(row: Row, outcomes: dict[str, str]) -> Encounter:
    ids = row.id("encounter_id"), row.id("patient_id")
    start, start_time = row.moment_with_clock("start", "start_time")
    end, end_time = row.moment_with_clock("end", "end_time")
    if outcome := parse_category(row["outcome"]):
        outcome = outcomes.setdefault(keyword(outcome), outcome)  # "Died" and "died" are one group
    return Encounter(row.origin, *ids, start, end, start_time, end_time, outcome, row.attributes())
