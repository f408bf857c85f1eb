"""MIMIC, OMOP and FHIR, with made-up rows."""

import base64
import datetime as dt
import gzip
import json

from chartgraph.loaders.records import Code, Encounter, Patient
from tests.loaders.reading import notes, reasons, records, refusal

MIMIC3 = {
    "NOTEEVENTS": "ROW_ID,SUBJECT_ID,HADM_ID,CHARTDATE,CHARTTIME,CATEGORY,ISERROR,TEXT\n"
    "1,7,,2150-01-02,2150-01-02 08:00:00,Physician ,,cough\n2,7,70,2150-01-02,,Nursing,1,wrong\n",
    "PATIENTS": "ROW_ID,SUBJECT_ID,GENDER,DOB,DOD\n1,7,F,1850-01-01 00:00:00,2150-01-05\n",
    "ADMISSIONS": "SUBJECT_ID,HADM_ID,ADMITTIME,DISCHTIME,HOSPITAL_EXPIRE_FLAG\n"
    "7,70,2150-01-01 10:00:00,2150-01-05 09:00:00,1\n",
    "DIAGNOSES_ICD": "SUBJECT_ID,HADM_ID,ICD9_CODE\n7,70,0010\n7,70,E8490\n7,70,V3000\n7,70,\n",
    "D_ICD_DIAGNOSES": "ICD9_CODE,LONG_TITLE\n0010,Cholera\n",
    "PROCEDURES_ICD": "SUBJECT_ID,HADM_ID,ICD9_CODE\n7,70,0010\n",
    "PRESCRIPTIONS": "SUBJECT_ID,HADM_ID,STARTDATE,DRUG,NDC\n7,70,2150-01-03,Aspirin,0\n",
    "LABEVENTS": "SUBJECT_ID,ITEMID,CHARTTIME,VALUENUM,VALUEUOM\n7,5,2150-01-04,9.1,g/dL\n",
    "D_LABITEMS": "ITEMID,LABEL,LOINC_CODE\n5,Hemoglobin,718-7\n",
    "CHARTEVENTS": "SUBJECT_ID,ITEMID\n7,1\n",
}


def test_mimic3(saved, tmp_path, caplog):
    for name, content in MIMIC3.items():
        saved(f"{name}.csv.gz", gzip.compress(content.encode()))
    saved("LICENSE.txt", "Terms of use")
    (note,) = notes(tmp_path)
    assert (note.id, note.type, note.time, note.encounter_id) == (
        "1",
        "Physician",
        dt.time(8),
        None,
    )
    assert reasons(tmp_path) == {"marked as an error": 1, "no code": 1}
    assert records(Encounter, tmp_path)[0].outcome == "died"
    assert records(Patient, tmp_path)[0].attributes["birth_year"] == 2150 - 91
    assert {(c.system, c.code, c.name, c.date.day) for c in records(Code, tmp_path)} == {
        ("ICD9", "001.0", "Cholera", 1),
        ("ICD9", "E849.0", None, 1),
        ("ICD9", "V30.00", None, 1),
        ("ICD9PROC", "00.10", None, 1),
        ("DRUG", "aspirin", "Aspirin", 3),
    }
    (lab,) = [code for code in records(Code, tmp_path, labs=True) if code.kind == "lab"]
    assert (lab.code, lab.value, lab.unit) == ("718-7", 9.1, "g/dL")
    assert "CHARTEVENTS" in caplog.text


def test_mimic4_titles_go_by_version(saved, tmp_path):
    saved("hosp/patients.csv", "subject_id,gender,anchor_age,anchor_year\n7,M,45,2150\n")
    saved(
        "hosp/diagnoses_icd.csv",
        "subject_id,hadm_id,icd_code,icd_version\n7,1,E849,9\n7,1,E849 ,10\n",
    )
    saved("hosp/d_icd_diagnoses.csv", "icd_code,icd_version,long_title\nE849,9,Place\nE849,10,CF\n")
    saved(
        "note/radiology.csv", "note_id,subject_id,hadm_id,charttime,text\n7-RR-1,7,,2150-01-01,ok\n"
    )
    assert [(c.code, c.name) for c in records(Code, tmp_path)] == [
        ("E849", "Place"),
        ("E84.9", "CF"),
    ]
    assert records(Patient, tmp_path)[0].attributes["birth_year"] == 2105
    assert notes(tmp_path / "note", tmp_path / "hosp")[0].source == "mimic4"


def test_omop(saved, tmp_path):
    saved(
        "person.csv",
        "person_id,gender_concept_id,year_of_birth,person_source_value\n1,8532,1960,M9\n",
    )
    saved("death.csv", "person_id,death_date\n1,2020-02-02\n")
    saved(
        "visit_occurrence.csv",
        "visit_occurrence_id,person_id,visit_start_date,visit_end_date\n"
        "1,1,2019-01-01,2019-01-02\n2,1,2020-02-01,2020-02-02\n",
    )
    saved(
        "CONCEPT.csv",
        "concept_id\tconcept_name\tvocabulary_id\tconcept_code\n"
        '5\t"Wet" cough\tSNOMED\t28743005\n6\tColon cancer\tICD10CM\tC18.9\n',
    )
    saved(
        "condition_occurrence/part-0.csv",
        "person_id,condition_concept_id,condition_source_concept_id,condition_source_value\n"
        "1,5,0,\n1,5,6,C189\n1,0,0,I10\n1,0,0,\n",
    )
    (person,) = records(Patient, tmp_path)
    assert person[2:] == ("F", None, {"birth_year": 1960, "death_date": dt.date(2020, 2, 2)})
    assert [visit.outcome for visit in records(Encounter, tmp_path)] == ["survived", "died"]
    assert [(c.system, c.code, c.name) for c in records(Code, tmp_path)] == [
        ("SNOMED", "28743005", '"Wet" cough'),
        ("ICD10", "C18.9", "Colon cancer"),
        ("ICD10", "I10", None),
    ]
    assert reasons(tmp_path) == {"no code": 1}


def attachment(text, form="text/plain", charset="utf-8"):
    data = base64.b64encode(text.encode(charset)).decode()
    return {"contentType": f"{form}; charset={charset}", "data": data}


def resource(kind, name, patient="urn:uuid:abc", **more):
    return {"resourceType": kind, "id": name, "subject": {"reference": patient}, **more}


def document(name, *attachments, **more):
    return resource(
        "DocumentReference", name, content=[{"attachment": a} for a in attachments], **more
    )


def test_a_fhir_bundle(saved):
    coded = {"coding": [{"system": "http://hl7.org/fhir/sid/icd-10-cm", "code": "C189"}]}
    page = "<title>T</title><p>No fever</p><p>Cough &amp;\n wheeze</p>"
    resources = [
        resource("DiagnosticReport", "twin", presentedForm=[attachment("café")]),
        document(
            "plain",
            attachment("<b>x</b>", "text/html"),
            attachment("café", charset="cp1252"),
            status="superseded",
        ),
        document("page", attachment(page, "text/html"), patient="Patient?identifier=s|42"),
        document("void", attachment("x"), status="entered-in-error"),
        document("linked", {"url": "https://example.org/note"}),
        document("binary", {"url": "Binary/b"}, patient="https://example.org/Patient/p"),
        {"resourceType": "Binary", "id": "b", **attachment("nausea")},
        resource("Condition", "c", code=coded, onsetDateTime="2024-03-25T23:00:00-08:00"),
        resource(
            "Condition", "d", code=coded, verificationStatus={"coding": [{"code": "refuted"}]}
        ),
        resource("MedicationRequest", "r", medicationReference={"reference": "Medication/m"}),
        {"resourceType": "Medication", "id": "m", "code": {"text": "Aspirin"}},
    ]
    patient = {"resourceType": "Patient", "id": "p", "birthDate": "1961", "name": [{"text": "Roe"}]}
    patient["identifier"] = [{"system": "s", "value": "42"}]
    entries = [{"resource": each} for each in resources]
    entries.append({"fullUrl": "urn:uuid:abc", "resource": patient})
    path = saved("bundle.json", json.dumps({"resourceType": "Bundle", "entry": entries}, indent=1))
    assert [note[1:4] for note in notes(path)] == [
        ("plain", "p", "café"),
        ("page", "p", "No fever\n\nCough & wheeze"),
        ("binary", "p", "nausea"),
    ]
    assert len(reasons(path)) == reasons(path).total() == 4
    assert [(c.system, c.code, c.date) for c in records(Code, path)] == [
        ("ICD10", "C18.9", dt.date(2024, 3, 25)),
        ("DRUG", "aspirin", None),
    ]
    assert records(Patient, path)[0].attributes == {"birth_year": 1961}


def test_fhir_bulk_files(saved, tmp_path):
    sex = {"url": "http://x/us-core-individual-sex", "valueCoding": {"code": "248152002"}}
    stay = resource(
        "Encounter", "e", "Patient/p", period={"start": "2020-01-01", "end": "2020-01-03"}
    )
    patient = {
        "resourceType": "Patient",
        "id": "p",
        "deceasedDateTime": "2020-01-03",
        "extension": [sex],
    }
    saved("1.ndjson.gz", gzip.compress(f"{json.dumps(stay)}\n{json.dumps(patient)}\n".encode()))
    saved("log.ndjson", '{"eventId": "kickoff"}')
    saved("deleted/0.ndjson", json.dumps(patient))
    assert [each.sex for each in records(Patient, tmp_path)] == ["F"]
    assert records(Encounter, tmp_path)[0].outcome == "died"
    for broken in (document("d", {"data": "!"}), resource("Condition", "c", code="C18")):
        assert "bad.ndjson, row 1" in refusal(saved("bad.ndjson", json.dumps(broken)))
