"""The record that each kind of resource gives."""

import datetime as dt
from collections.abc import Callable
from functools import partial

from chartgraph.loaders import code_systems
from chartgraph.loaders.data_sets import Lookups
from chartgraph.loaders.fhir.attachments import attached_text
from chartgraph.loaders.fhir.resources import Resource
from chartgraph.loaders.json_files import Json
from chartgraph.loaders.records import Code, Encounter, Note, Patient, Record
from chartgraph.loaders.rows import LeaveOutError, checked_text, filled
from chartgraph.loaders.values import parse_sex, tidy

# "superseded" is not among these: some exports mark every note but the latest so.
VOID = ("entered-in-error", "refuted", "cancelled", "not-done", "not-taken")
SNOMED_SEXES = {"248152002": "F", "248153007": "M"}
CODE_DATES = (
    *("onsetDateTime", "onsetPeriod.start", "performedDateTime", "performedPeriod.start"),
    *("effectiveDateTime", "effectivePeriod.start", "authoredOn", "recordedDate", "dateAsserted"),
    "issued",
)
# Where a concept is coded in several systems, the first of these is kept.
PREFERRED_SYSTEMS = ("ICD10", "ICD9", "SNOMED", "RXNORM", "LOINC")


def _patient_of(resource: Resource, lookups: Lookups) -> str:
    """The patient of a resource that is in force."""
    for path in ("status", "docStatus", "verificationStatus", "verificationStatus.coding.code"):
        if (status := resource.get(path)) in VOID:
            raise LeaveOutError(f"marked as {status}")
    patient_id = resource.target("Patient", lookups, "subject", "patient")
    if not patient_id:
        raise LeaveOutError("no patient")
    return patient_id


def _encounter_of(resource: Resource, lookups: Lookups) -> str | None:
    return resource.target("Encounter", lookups, "context.encounter", "encounter", "context")


def _label(resource: Resource, path: str) -> str | None:
    found = resource.get(f"{path}.text", f"{path}.coding.display", f"{path}.coding.code")
    return found and tidy(found)


def patient(resource: Resource, lookups: Lookups) -> Patient:
    born, year = resource.moment("birthDate")[0], str(resource.get("birthDate") or "")[:4]
    attributes = {
        "birth_year": int(year) if year and not born else None,
        "death_date": resource.moment("deceasedDateTime")[0],
        "marital_status": _label(resource, "maritalStatus"),
        "language": _label(resource, "communication.language"),
        "race": _us_core(resource, "race"),
        "ethnicity": _us_core(resource, "ethnicity"),
    }
    written = resource.get("gender") or _us_core(resource, "individual-sex", "sex", "birthsex")
    sex = SNOMED_SEXES.get(written or "") or parse_sex(written or "")
    return Patient(resource.origin, resource.id, sex, born, filled(attributes))


def _us_core(resource: Resource, *names: str) -> str | None:
    """The value of the first of these US Core extensions that the resource has."""
    by_name = {
        each.get("url", "").rpartition("/us-core-")[2]: each for each in resource.all("extension")
    }
    found: Json = next((by_name[name] for name in names if name in by_name), {})
    paths = (
        "valueCode",
        "valueCoding.code",
        "extension.valueCoding.display",
        "extension.valueString",
    )
    return resource._replace(body=found).get(*paths)


def encounter(resource: Resource, lookups: Lookups) -> Encounter:
    patient_id = _patient_of(resource, lookups)
    start, start_time = resource.moment("period.start")
    end, end_time = resource.moment("period.end")
    went_to = resource.get("hospitalization.dischargeDisposition.coding.code")
    death = lookups.get("death", patient_id)  # "" for a known patient with no date of death
    died_during = death and start and end and start <= dt.date.fromisoformat(death) <= end
    if went_to in ("exp", "20") or died_during:  # HL7's code for "expired", and the US billing one
        outcome: str | None = "died"
    else:
        outcome = "survived" if went_to or (end and death is not None) else None
    attributes = filled({"class": resource.get("class.code"), "type": _label(resource, "type")})
    return Encounter(
        resource.origin,
        id=resource.id,
        patient_id=patient_id,
        start=start,
        end=end,
        start_time=start_time,
        end_time=end_time,
        outcome=outcome,
        attributes=attributes,
    )


def document(resource: Resource, lookups: Lookups) -> Note:
    patient_id = _patient_of(resource, lookups)
    text = _text(resource.all("content.attachment"), lookups)
    date, time = resource.moment("date", "context.period.start", "content.attachment.creation")
    return Note(
        resource.origin,
        id=resource.id,
        patient_id=patient_id,
        text=text,
        source="fhir",
        date=date,
        time=time,
        type=_label(resource, "type") or _label(resource, "category"),
        encounter_id=_encounter_of(resource, lookups),
    )


def report(resource: Resource, lookups: Lookups) -> Note:
    patient_id = _patient_of(resource, lookups)
    if (status := resource.get("status")) in ("registered", "partial", "preliminary"):
        raise LeaveOutError(f"marked as {status}")
    try:
        text = _text(resource.all("presentedForm"), lookups)
    except LeaveOutError:
        if not resource.get("conclusion"):
            raise
        text = checked_text(resource.get("conclusion"))
    date, time = resource.moment("effectiveDateTime", "effectivePeriod.start", "issued")
    # Servers that count their ids count each type of resource apart.
    note_id = f"report-{resource.id}" if resource.id.isdigit() else resource.id
    return Note(
        resource.origin,
        id=note_id,
        patient_id=patient_id,
        text=text,
        source="fhir",
        date=date,
        time=time,
        type=_label(resource, "code"),
        encounter_id=_encounter_of(resource, lookups),
    )


def _text(attachments: list[Json], lookups: Lookups) -> str:
    """An attachment's URL may point to a Binary in the same export."""
    binaries = (
        lookups.get("Binary", each.get("url", "").split("Binary/")[-1]) for each in attachments
    )
    return checked_text(attached_text([*attachments, *filter(None, binaries)]))


def code(resource: Resource, lookups: Lookups, kind: str) -> Code:
    patient_id = _patient_of(resource, lookups)
    concept = resource.get("code", "medicationCodeableConcept") or _medication(resource, lookups)
    system, written, name = _coding(concept, kind)
    value = resource.get("valueQuantity.value", "valueInteger")
    if value is None:
        value = resource.get("valueString") or _label(resource, "valueCodeableConcept")
    elif comparator := resource.get("valueQuantity.comparator"):
        value = f"{comparator}{value}"
    return Code(
        resource.origin,
        patient_id=patient_id,
        system=system,
        code=code_systems.normal_code(system, written),
        kind=kind,
        name=name,
        date=resource.moment(*CODE_DATES)[0],
        encounter_id=_encounter_of(resource, lookups),
        value=float(value) if isinstance(value, int) else value,
        unit=resource.get("valueQuantity.unit", "valueQuantity.code"),
    )


def _medication(resource: Resource, lookups: Lookups) -> Json:
    url = resource.get("medicationReference.reference")
    contained = (
        each.get("code") for each in resource.all("contained") if f"#{each.get('id')}" == url
    )
    target = resource.target("Medication", lookups, "medicationReference")
    found = next(contained, None) or lookups.get("drug", target)
    return found or {"text": resource.get("medicationReference.display")}


def _coding(concept: Json, kind: str) -> tuple[str, str, str | None]:
    text = concept.get("text")
    codings = [
        (
            code_systems.system_named(coding.get("system", code_systems.UNKNOWN), kind),
            str(coding["code"]),
            coding.get("display") or text,
        )
        for coding in concept.get("coding", ())
        if coding.get("code")
    ]
    if codings:
        return min(codings, key=lambda each: (*PREFERRED_SYSTEMS, each[0]).index(each[0]))
    if not text:
        raise LeaveOutError("no code")
    return code_systems.DRUG_NAME if kind == "drug" else code_systems.UNKNOWN, text.lower(), text


BUILDERS: dict[str, tuple[str, Callable[..., Record]]] = {
    "Patient": ("patients", patient),
    "Encounter": ("encounters", encounter),
    "DocumentReference": ("notes", document),
    "DiagnosticReport": ("notes", report),
    "Condition": ("codes", partial(code, kind="diagnosis")),
    "Procedure": ("codes", partial(code, kind="procedure")),
    "MedicationRequest": ("codes", partial(code, kind="drug")),
    "MedicationStatement": ("codes", partial(code, kind="drug")),
    "MedicationAdministration": ("codes", partial(code, kind="drug")),
    "Observation": ("codes", partial(code, kind="lab")),
}
