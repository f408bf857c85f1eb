"""MIMIC-III and MIMIC-IV. Their dates are shifted into the future, and are kept as written."""

import datetime as dt
from functools import partial

from chartgraph.loaders.code_systems import DRUG_NAME, normal_code, system_named
from chartgraph.loaders.codes import value_of
from chartgraph.loaders.data_sets import DataTable, Lookups, shape
from chartgraph.loaders.notes import check_not_in_error
from chartgraph.loaders.records import Code, Encounter, Note, Patient
from chartgraph.loaders.rows import LeaveOutError, Row, filled
from chartgraph.loaders.values import parse_flag, parse_sex

STAY_LABELS = (
    "admission_type admission_location discharge_location insurance language religion "
    "marital_status ethnicity race diagnosis"
)
# MIMIC-III hides ages over 89 by moving the birth 300 years back; MIMIC-IV calls them 91.
OLDEST_AGE = 91


def _note3(row: Row, lookups: Lookups) -> Note:
    check_not_in_error(row)
    return _note(row, "mimic3", row.labels(["description"]))


def _note4(row: Row, lookups: Lookups) -> Note:
    return _note(row, "mimic4", {})


def _note(row: Row, source: str, attributes: dict[str, str]) -> Note:
    date, time = row.moment("charttime", "chartdate")
    return Note(
        row.origin,
        id=row.id("note_id"),
        patient_id=row.id("subject_id"),
        text=row.note_text(),
        source=source,
        date=date,
        time=time,
        type=row.label("note_type"),
        encounter_id=row.link("hadm_id"),
        attributes=attributes,
    )


def _patient3(row: Row, lookups: Lookups) -> Patient:
    patient_id, born = row.id("subject_id"), row.date("dob")
    attributes = filled({"death_date": row.date("dod")})
    admitted = lookups.get("first admission", patient_id)
    if born and admitted and int(admitted[:4]) - born.year > 200:
        attributes |= {"birth_year": int(admitted[:4]) - OLDEST_AGE, "shifted_birth_date": born}
        born = None
    return Patient(row.origin, patient_id, parse_sex(row["gender"]), born, attributes)


def _patient4(row: Row, lookups: Lookups) -> Patient:
    age, year = row.number("anchor_age"), row.number("anchor_year")
    attributes = filled({"death_date": row.date("dod"), **row.labels(["anchor_year_group"])})
    if age is not None and year is not None:
        attributes |= {
            "birth_year": int(year - age),
            "anchor_age": int(age),
            "anchor_year": int(year),
        }
    elif age is not None:
        attributes["age"] = int(age)
    return Patient(row.origin, row.id("subject_id"), parse_sex(row["gender"]), None, attributes)


def _remember_stay(row: Row, lookups: Lookups) -> None:
    if admitted := row.date("admittime"):
        lookups.put("admission", row.id("hadm_id"), admitted)
        lookups.put("first admission", row.id("subject_id"), admitted)


def _stay(row: Row, lookups: Lookups) -> Encounter:
    (start, start_time), (end, end_time) = row.moment("admittime"), row.moment("dischtime")
    died = parse_flag(row["hospital_expire_flag"])
    return Encounter(
        row.origin,
        id=row.id("hadm_id"),
        patient_id=row.id("subject_id"),
        start=start,
        end=end,
        start_time=start_time,
        end_time=end_time,
        outcome=None if died is None else "died" if died else "survived",
        attributes=row.labels(STAY_LABELS.split()),
    )


def _code(row: Row, lookups: Lookups, kind: str, system: str, code: str, name: str | None) -> Code:
    """Diagnoses have no date of their own, and take the day that their stay began."""
    stay = row.link("hadm_id")
    date = row.date("date")
    if date is None and (admitted := lookups.get("admission", stay)):
        date = dt.date.fromisoformat(admitted)
    return Code(
        row.origin,
        patient_id=row.id("subject_id"),
        system=system,
        code=code,
        kind=kind,
        name=name,
        date=date,
        encounter_id=stay,
        value=value_of(row["valuenum"] or row["value"]),
        unit=row.label("valueuom"),
    )


def _icd_of(row: Row, kind: str) -> tuple[str, str]:
    if not row.label("icd_code"):
        raise LeaveOutError("no code")
    system = system_named(row["icd_version"] or "9", kind)
    return system, normal_code(system, row["icd_code"])


def _remember_title(row: Row, lookups: Lookups, kind: str) -> None:
    lookups.put(*_icd_of(row, kind), row.label("long_title"))


def _icd(row: Row, lookups: Lookups, kind: str) -> Code:
    system, code = _icd_of(row, kind)
    return _code(row, lookups, kind, system, code, lookups.get(system, code))


def _drug(row: Row, lookups: Lookups) -> Code:
    name, ndc = row.label("drug"), row.link("ndc")
    if ndc and ndc.strip("0"):
        return _code(row, lookups, "drug", "NDC", ndc.zfill(11), name)
    if not name:
        raise LeaveOutError("no code")
    return _code(row, lookups, "drug", DRUG_NAME, name.lower(), name)


def _billed(row: Row, lookups: Lookups) -> Code:
    code = row.id("code")
    system = "CPT" if code[0].isdigit() else "HCPCS"
    return _code(row, lookups, "procedure", system, code, row.label("description"))


def _remember_lab(row: Row, lookups: Lookups) -> None:
    lookups.put("lab", row.id("itemid"), [row.label("label"), row.label("loinc_code")])


def _lab(row: Row, lookups: Lookups) -> Code:
    name, loinc = lookups.get("lab", row.id("itemid")) or (None, None)
    return _code(row, lookups, "lab", "LOINC" if loinc else "MIMIC", loinc or row["itemid"], name)


_ICD = shape("codes", "subject_id hadm_id icd_code|icd9_code", "icd_version date|chartdate")
_TITLES = shape("code names", "icd_code|icd9_code long_title", "icd_version")

TABLES = (
    DataTable(
        "note_?events",
        shape(
            "notes",
            "note_id|row_id subject_id chartdate text",
            "hadm_id charttime note_type|category description is_error",
        ),
        _note3,
    ),
    DataTable(
        "discharge|radiology",
        shape("notes", "note_id subject_id hadm_id charttime text", "note_type"),
        _note4,
    ),
    DataTable("patients", shape("patients", "row_id subject_id gender dob", "dod"), _patient3),
    DataTable(
        "patients",
        shape("patients", "subject_id gender anchor_age anchor_year", "anchor_year_group dod"),
        _patient4,
    ),
    DataTable(
        "admissions",
        shape(
            "encounters",
            "subject_id hadm_id admittime",
            f"dischtime hospital_expire_flag {STAY_LABELS}",
        ),
        _stay,
        _remember_stay,
    ),
    DataTable("diagnoses_icd", _ICD, partial(_icd, kind="diagnosis")),
    DataTable("procedures_icd", _ICD, partial(_icd, kind="procedure")),
    DataTable("d_icd_diagnoses", _TITLES, remember=partial(_remember_title, kind="diagnosis")),
    DataTable("d_icd_procedures", _TITLES, remember=partial(_remember_title, kind="procedure")),
    DataTable(
        "prescriptions",
        shape("codes", "subject_id hadm_id drug", "ndc date|starttime|startdate"),
        _drug,
    ),
    DataTable(
        "cptevents|hcpcsevents",
        shape(
            "codes",
            "subject_id hadm_id code|cpt_cd|hcpcs_cd",
            "date|chartdate description|short_description",
        ),
        _billed,
    ),
    DataTable(
        "labevents",
        shape("codes", "subject_id itemid", "hadm_id date|charttime value valuenum valueuom"),
        _lab,
        is_labs=True,
    ),
    DataTable(
        "d_labitems", shape("code names", "itemid label", "loinc_code"), remember=_remember_lab
    ),
)
