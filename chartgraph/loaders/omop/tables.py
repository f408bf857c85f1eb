"""The tables that are read, and the record that each row gives."""

import datetime as dt
import re
from functools import partial

from chartgraph.loaders import code_systems
from chartgraph.loaders.codes import value_of
from chartgraph.loaders.data_sets import DataTable, Lookups, shape
from chartgraph.loaders.dates import Moment
from chartgraph.loaders.omop.concepts import concept_id_in, concept_in, name_in, remember_concept
from chartgraph.loaders.omop.note_nlp import mention
from chartgraph.loaders.records import Code, Encounter, Note, Patient
from chartgraph.loaders.rows import LeaveOutError, Row, filled
from chartgraph.loaders.values import parse_sex


def _moment(row: Row, stem: str) -> Moment:
    date, (day, time) = row.date(f"{stem}_date"), row.moment(f"{stem}_datetime")
    return date or day, time


def _remember_death(row: Row, lookups: Lookups) -> None:
    lookups.put("death", row.id("person_id"), row.date("death_date"))


def _death(row: Row, lookups: Lookups) -> dt.date | None:
    died = lookups.get("death", row.id("person_id"))
    return dt.date.fromisoformat(died) if died else None


def _person(row: Row, lookups: Lookups) -> Patient:
    year, month, day = (row.number(f"{part}_of_birth") for part in ("year", "month", "day"))
    try:
        born = dt.date(int(year), int(month), int(day)) if year and month and day else None
    except (ValueError, OverflowError) as error:
        raise row.bad("day_of_birth", "gives no date with its month and year. Mend it.") from error
    attributes = {
        "birth_year": year and int(year),
        "death_date": _death(row, lookups),
        "race": name_in(row, "race", lookups),
        "ethnicity": name_in(row, "ethnicity", lookups),
    }
    sex = parse_sex(name_in(row, "gender", lookups) or "")
    born = born or row.date("birth_datetime")
    return Patient(row.origin, row.id("person_id"), sex, born, filled(attributes))


def _visit(row: Row, lookups: Lookups) -> Encounter:
    (start, start_time), (end, end_time) = _moment(row, "visit_start"), _moment(row, "visit_end")
    death, went_to = _death(row, lookups), name_in(row, "discharged_to", lookups)
    if re.search(r"died|dead|expired|deceased", went_to or "", re.IGNORECASE) or (
        death and start and end and start <= death <= end
    ):
        outcome: str | None = "died"
    else:
        # With no DEATH table and no destination, nothing says how the visit ended.
        outcome = "survived" if went_to or "death" in lookups.kinds else None
    return Encounter(
        row.origin,
        id=row.id("visit_occurrence_id"),
        patient_id=row.id("person_id"),
        start=start,
        end=end,
        start_time=start_time,
        end_time=end_time,
        outcome=outcome,
        attributes=filled({"type": name_in(row, "visit", lookups), "discharged_to": went_to}),
    )


def _note(row: Row, lookups: Lookups) -> Note:
    note_class = name_in(row, "note_class", lookups)
    title = row.label("note_title")
    date, time = _moment(row, "note")
    return Note(
        row.origin,
        id=row.id("note_id"),
        patient_id=row.id("person_id"),
        text=row.note_text("note_text"),
        source="omop",
        date=date,
        time=time,
        type=note_class or title or row.label("note_source_value"),
        encounter_id=concept_id_in(row, "visit_occurrence_id"),
        attributes=filled({"title": note_class and title}),
    )


def _event(row: Row, lookups: Lookups, kind: str) -> Code:
    system, code, name = _coding(row, lookups, kind)
    system = code_systems.system_named(system, kind)
    value = row["value_as_number"] or name_in(row, "value_as", lookups) or ""
    return Code(
        row.origin,
        patient_id=row.id("person_id"),
        system=system,
        code=code_systems.normal_code(system, code),
        kind=kind,
        name=name,
        date=row.date("date"),
        encounter_id=concept_id_in(row, "visit_occurrence_id"),
        value=value_of(value),
        unit=row.label("unit_source_value") or name_in(row, "unit", lookups),
    )


def _coding(row: Row, lookups: Lookups, kind: str) -> tuple[str, str, str | None]:
    """The hospital's own ICD code, by which cohorts are defined, else the standard concept."""
    standard, source = (concept_in(row, field, lookups) for field in ("concept", "source_concept"))
    written = row.label("source_value")
    shapes = code_systems.possible_systems(written) if written and kind == "diagnosis" else ()
    if source and source.vocabulary.startswith("ICD"):
        return source.vocabulary, source.code, source.name
    if written and not source and len(shapes) == 1 and (not standard or not written.isdigit()):
        return shapes[0], written, standard.name if standard else None
    if concept := standard or source:
        return concept.vocabulary, concept.code, concept.name
    if concept_id := concept_id_in(row, "concept"):
        return "OMOP", concept_id, None
    if written:
        return code_systems.UNKNOWN, written, None
    raise LeaveOutError("no code")


def _events(name: str, stem: str, date: str, kind: str, more: str = "") -> DataTable:
    columns = shape(
        "codes",
        f"person_id concept|{stem}_concept_id",
        f"date|{date}|{date}time visit_occurrence_id source_value|{stem}_source_value "
        f"source_concept|{stem}_source_concept_id {more}",
    )
    return DataTable(name, columns, partial(_event, kind=kind), is_labs=kind == "lab")


TABLES = (
    DataTable(
        "concept",
        shape(
            "code names",
            "concept_id concept_name",
            "domain_id vocabulary_id concept_code concept_class_id",
        ),
        remember=remember_concept,
    ),
    DataTable("death", shape("deaths", "person_id death_date"), remember=_remember_death),
    DataTable(
        "person",
        shape(
            "patients",
            "person_id gender_concept_id year_of_birth",
            "month_of_birth day_of_birth birth_datetime gender_source_value race_concept_id "
            "race_source_value ethnicity_concept_id ethnicity_source_value",
        ),
        _person,
    ),
    DataTable(
        "visit_occurrence",
        shape(
            "encounters",
            "visit_occurrence_id person_id visit_start_date",
            "visit_start_datetime visit_end_date visit_end_datetime visit_concept_id "
            "discharged_to_concept_id|discharge_to_concept_id "
            "discharged_to_source_value|discharge_to_source_value",
        ),
        _visit,
    ),
    DataTable(
        "note",
        shape(
            "notes",
            "note_id person_id note_date note_text",
            "note_datetime note_class_concept_id note_title note_source_value visit_occurrence_id",
        ),
        _note,
    ),
    DataTable(
        "note_nlp",
        shape(
            "mentions",
            "note_id lexical_variant",
            "note_nlp_concept_id note_nlp_source_concept_id offset term_exists term_temporal "
            "term_modifiers",
        ),
        mention,
    ),
    _events("condition_occurrence", "condition", "condition_start_date", "diagnosis"),
    _events("procedure_occurrence", "procedure", "procedure_date", "procedure"),
    _events("drug_exposure", "drug", "drug_exposure_start_date", "drug"),
    _events(
        "measurement",
        "measurement",
        "measurement_date",
        "lab",
        "value_as_number value_as_concept_id value_as_source_value|value_source_value "
        "unit_concept_id unit_source_value",
    ),
)
