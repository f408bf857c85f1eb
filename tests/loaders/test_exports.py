"""What particular programs write: database clients, R, SAS, REDCap, Qualtrics and web services."""

import datetime as dt
import json

import pytest

from chartgraph.loaders.dates import parse_moment
from chartgraph.loaders.records import Code, Encounter, ImportedMention, Patient
from tests.loaders.reading import notes, reasons, records, refusal

DAY, CLOCK = dt.date(2024, 3, 25), dt.time(14, 30)


@pytest.mark.parametrize(
    "content",
    [
        "id|mrn|text\n--|---|----\n1|a|Cough\n2|b|Rash\n\n(2 rows affected)\n",
        " id | mrn | text\n----+-----+-----\n 1 | a | Cough\n 2 | b | Rash\n(2 rows)\n",
        '\ufeff"id",mrn,text\n1,a,Cough\n\ufeff"id",mrn,text\n2,b,Rash\n',
        "id,mrn,text\n1,a,Cough\nPage 1 of 2\n2,b,Rash\nReport generated on 3/25/2024\n\x1a",
        "id,mrn,text\n1,a,Cough\n2,b,Rash\n3,b,NULL\n4,#N/A,Fever\n",
    ],
)
def test_what_surrounds_the_rows_is_no_note(saved, content):
    path = saved("notes.txt", content)
    assert [note[1:4] for note in notes(path)] == [("1", "a", "Cough"), ("2", "b", "Rash")]
    assert reasons(path)


def test_ids_lose_their_wrapping(saved):
    path = saved("n.csv", 'mrn,text\n="007",a\n"=""008""",a\n\u200b009,a\n1e+05,a\n1.2e+07,a\n')
    assert [note.patient_id for note in notes(path)] == ["007", "008", "009", "100000", "12000000"]
    assert "rounded" in refusal(saved("n.csv", "mrn,text\n1.23457e+11,a\n"))


def test_a_file_with_no_header_is_not_quoted(saved):
    assert "Roe" not in refusal(saved("n.csv", "100234,Roe,2024-03-25,Chest pain\n"))


@pytest.mark.parametrize(
    "cell",
    [
        *("25-MAR-24 02.30.00.000000 PM", "2024-03-25-14.30.00.000000", "03/25/2024 1430"),
        *("2024-03-25 14:30:00 +0000 UTC", "2024-03-25 14:30:00 America/New_York"),
        *("Mon Mar 25 14:30:00 EST 2024", "20240325143000-0500", "20240325T143000"),
        *("25th of March 2024 at 2:30 PM", "2024-03-25T14:30-04:00[America/New_York]"),
    ],
)
def test_timestamps(cell):
    assert parse_moment(cell, "mdy") == (DAY, CLOCK)


def test_a_placeholder_is_no_date(saved, caplog):
    days = ["1900-01-01 00:00:00.000", "0000-00-00 00:00:00", "9999-12-31", "0001-01-01"]
    path = saved("n.csv", "date,Signed Date,text\n" + "".join(f"{d},{d},a\n" for d in days))
    assert [(note.date, note.attributes) for note in notes(path)] == [(None, {})] * 4
    assert caplog.text.count("is a placeholder") == 2


def test_day_numbers_of_sas_are_not_taken_for_excels(saved):
    assert "SAS" in refusal(saved("n.csv", "date,text\n23460,a\n"))
    (patient,) = records(Patient, patients=[saved("p.csv", "mrn,dob,sex\n1,23460,NA\n")])
    assert (patient.birth_date, patient.sex) == (dt.date(1964, 3, 24), None)


def test_a_stay_with_its_dates_and_times_apart(saved):
    header = "CSN,MRN,Admit Date,Admit Time,Discharge Date,Discharge Time,Disposition"
    path = saved("e.csv", f"{header}\n1,1,03/25/2024,14:30,03/25/2024,1430,NA\n")
    assert records(Encounter, encounters=[path])[0][3:] == (DAY, DAY, CLOCK, CLOCK, None, {})


COUGH, RASH = {"id": 1, "text": "Cough"}, {"id": 2, "text": "Rash", "spans": [{"text": "Ra"}]}


@pytest.mark.parametrize(
    "document",
    [
        {"notes": [COUGH | {"mrn": "a"}, RASH | {"mrn": "a"}]},
        {"links": [{"to": "x"}], "data": {"rows": [COUGH | {"mrn": "a"}, RASH | {"mrn": "a"}]}},
        [{"id": 9, "mrn": "a", "notes": [COUGH, RASH]}, {"mrn": "b", "notes": []}],
        [{"mrn": "a", "visits": [{"letters": [COUGH]}, {"letters": [RASH]}]}],
        {"mrn": "a", "progress": [COUGH], "discharge": [RASH]},
    ],
)
def test_notes_nested_in_json(saved, document):
    found = notes(saved("n.json", json.dumps(document, indent=1)))
    assert [note[1:4] for note in found] == [("1", "a", "Cough"), ("2", "a", "Rash")]
    assert [note.origin.row for note in found] == [1, 2]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('icd10\n1,"C18.9, e119;I10"', ["ICD10 C18.9", "ICD10 E11.9", "ICD10 I10"]),
        ("code\n1,C189 - Colon; Gout (M10.9)", ["ICD10 C18.9 Colon", "ICD10 M10.9 Gout"]),
        ('code\n1,"Gout (M10.9), Flu (J11)"', ["ICD10 M10.9 Gout", "ICD10 J11 Flu"]),
        ('code\n1,"M10.9 - Gout, NOS, J11 - Flu"', ["ICD10 M10.9 Gout, NOS", "ICD10 J11 Flu"]),
        ("Drug Name,system\n1,197361,RxNorm", ["RXNORM 197361"]),
        ("code\n1,B12 deficiency", ["LOCAL B12 deficiency"]),
        ("code,system\n1,250 300,ward", ["WARD 250 300"]),
        ("DX1,DX2,DX3,DX1_POA\n1,C189,I10,,Y", ["ICD10 C18.9", "ICD10 I10"]),
        ("icd9_code,icd10_code\n1,1539,\n2,,C189", ["ICD9 153.9", "ICD10 C18.9"]),
        ("ICD8,ICD9,ICD10\n1,C189,I10,", ["ICD10 C18.9", "ICD10 I10"]),
        ("code,code_type\n1,C189,Primary", ["ICD10 C18.9"]),
        ("Drug Name\n1,Ondansetron", ["DRUG ondansetron Ondansetron"]),
    ],
)
def test_codes_in_lists_in_several_columns_and_with_names(saved, content, expected):
    found = records(Code, codes=[saved("c.csv", f"mrn,{content}\n")])
    assert [f"{c.system} {c.code} {c.name or ''}".strip() for c in found] == expected


def test_a_chosen_code_column_comes_alone(saved):
    path = saved("c.csv", "mrn,DX1,DX2\n1,C189,I10\n")
    assert [c.code for c in records(Code, codes=[path], columns={"code": "DX1"})] == ["C18.9"]


@pytest.mark.parametrize(
    "content",
    [
        "record_id,redcap_repeat_instance,pain,itch\n1,1,0,2\n",
        "id,pain,itch\n1,0 - None,2 (Moderate)\n",
        'Status,Finished,pain,itch\nType,Done,Any pain?,Itch?\n"{""ImportId"":1}",,,\n0,1,0,2\n',
    ],
)
def test_survey_tools(saved, content):
    found = records(ImportedMention, survey=[saved("s.csv", content)])
    assert [(each.concept, each.grade) for each in found] == [("pain", 0), ("itch", 2)]
