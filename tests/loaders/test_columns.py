"""Dates, ids and other columns."""

import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.loaders.dates import parse_moment
from chartgraph.loaders.identifying import is_identifying_header
from chartgraph.loaders.records import Code, Encounter, Layout, Patient
from tests.loaders.reading import notes, reasons, records, refusal

WRITTEN = [
    *("%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:00-05:00", "%d/%m/%Y %H:%M", "%d.%m.%Y %I:%M %p"),
    *("%d%b%Y:%H:%M:00", "%B %d, %Y %I:%M%p", "%Y/%m/%d %H:%M:00.000", "%a, %d %b %Y %H:%M GMT"),
]


@given(st.datetimes(dt.datetime(1930, 1, 1), dt.datetime(2210, 1, 1)), st.sampled_from(WRITTEN))
def test_written_dates_come_back(moment, form):
    time = dt.time(moment.hour, moment.minute)
    expected = moment.date(), None if time == dt.time.min else time
    assert parse_moment(moment.strftime(form), "dmy") == expected


@pytest.mark.parametrize(
    "cell", ["25MAR2024", "25-Mar-24", "20240325", "45376", "45376.0", "1711324800000", "3/25/2024"]
)
def test_dates_in_a_file(saved, cell):
    assert notes(saved("n.csv", f"date,text\n{cell},a\n"))[0].date == dt.date(2024, 3, 25)


def test_the_whole_column_decides_day_and_month(saved):
    def first_date(last, **options):
        return notes(saved("n.csv", f"date,text\n01/02/2024,a\nNULL,b\n{last},c\n"), **options)[
            0
        ].date

    assert first_date("25/03/2024") == first_date("", date_order="dmy") == dt.date(2024, 2, 1)
    assert first_date("3/25/2024") == dt.date(2024, 1, 2)
    assert "--date-order dmy" in refusal(saved("n.csv", "date,text\n01/02/2024,a\n"))
    assert "row 3" in refusal(saved("n.csv", "date,text\n25/03/2024,a\n03/25/2024,b\n"))
    assert "row 2" in refusal(saved("n.csv", "date,text\n2024-02-30,a\n"))


def test_other_columns_are_typed_whole_and_never_collide(saved):
    path = saved(
        "n.csv",
        "text,Room,Region,Weight (kg),Cycles,First Chemo Date,Source,Length,Seen\n"
        "a,007,NA,70,45,25/03/2024,fax,short,TRUE\n"
        "b,12,EU,70.5,NA,01/02/2024,,long,false\n",
    )
    first, second = (note.attributes for note in notes(path))
    assert first == {
        **{"room": "007", "region": "NA", "weight_kg": 70.0, "cycles": 45, "seen": True},
        **{"first_chemo_date": dt.date(2024, 3, 25), "source_column": "fax"},
        "length_column": "short",
    }
    assert type(first["cycles"]) is int and "cycles" not in second
    assert (second["room"], second["first_chemo_date"]) == ("12", dt.date(2024, 2, 1))


@pytest.mark.parametrize("cell", ["1200.25", "1,200.25", "1.200,25", "1 200,25", "1.20025e3"])
def test_numbers_as_people_write_them(saved, cell):
    assert notes(saved("n.csv", f"text;dose\na;{cell}\n"))[0].attributes == {"dose": 1200.25}


@pytest.mark.parametrize("cell", ["1,200", "about 5", "70 kg"])
def test_a_column_that_is_nearly_numbers_stays_text_and_says_so(saved, caplog, cell):
    found = notes(saved("n.csv", f"text;dose\na;5\nb;{cell}\n"))
    assert [note.attributes["dose"] for note in found] == ["5", cell]
    assert 'row 3: the cell in "dose"' in caplog.text


def test_identifying_columns_are_left_out_unless_asked_for(saved, caplog):
    path = saved("p.csv", "patient_id,MRN,Last Name,contact,stage\n1,99,Roe,r@example.org,II\n")
    assert records(Patient, patients=[path])[0].attributes == {"stage": "II"}
    assert "MRN, Last Name, contact" in caplog.text
    kept = records(Patient, patients=[path], keep_columns=["last name"])[0]
    assert kept.attributes == {"last_name": "Roe", "stage": "II"}


def test_which_headers_identify():
    yes = "name PAT_NAME FirstName surname SSN HomePhone Address1 ZIP NHS_Number e-mail author_name"
    yes += " former_name pharmacist_name study_participant_name NOK CHI_number"
    no = "drug_name department_name ethnicity stage first_chemo_date cell_count insurance"
    assert [h for h in (yes + " " + no).split() if is_identifying_header(h)] == yes.split()


def test_made_ids_depend_on_content_alone(saved):
    first = notes(saved("a.csv", "mrn,date,text\n1,2024-03-25,cough\n1,2024-03-26,cough\n"))
    again = notes(saved("b.csv", "text,ward,mrn,date\ncough,A,1,26MAR2024\ncough,B,1,25MAR2024\n"))
    assert len({note.id for note in first}) == 2
    assert [note.id for note in first] == [note.id for note in reversed(again)]


def test_like_notes_are_one_only_if_all_their_cells_agree(saved, caplog):
    same, other, repeat = notes(saved("a.csv", "mrn,by,text\n1,A,ok\n1,B,ok\n1,A,ok\n"))
    assert same.id == repeat.id != other.id
    nameless = notes(saved("b.csv", "text\nNone.\nNone.\n"))
    assert len({note.patient_id for note in nameless}) == 2
    assert "its own patient" in caplog.text


def test_columns_can_be_named_and_ids_prefixed(saved):
    path = saved("n.csv", "id,who,visit_id,BODY\n1,7.0,NULL,cough\n")
    columns = {"text": "body", "patient_id": "who"}
    (note,) = notes(path, columns=columns, prefix="a-")
    assert (note.id, note.patient_id, note.encounter_id, note.text) == ("a-1", "a-7", None, "cough")
    assert records(Layout, path, columns=columns)[0].columns["BODY"] == "text"
    assert "--column date=when" in refusal(path, columns=columns | {"date": "when"})


def test_patients_and_encounters(saved):
    people = saved("p.csv", "MRN,Gender,DOB,age\n1,female,1961,>89\n2,X,25/03/1961,45\n")
    old, young = records(Patient, patients=[people])
    assert (old.sex, old.birth_date) == ("F", None)
    assert old.attributes == {"birth_year": 1961, "age": 90, "age_as_written": ">89"}
    assert young[2:] == ("X", dt.date(1961, 3, 25), {"age": 45})
    stays = saved("e.csv", "visit_id,mrn,admitted,discharged\nv,1,2024-03-25 23:30,\n")
    (stay,) = records(Encounter, encounters=[stays])
    assert (stay.start, stay.start_time, stay.end) == (dt.date(2024, 3, 25), dt.time(23, 30), None)


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("c189 E849 V1005", "ICD10:C18.9 ICD10:E84.9 ICD10:V10.05"),
        ("C1887 J9263 J4520", "HCPCS:C1887 HCPCS:J9263 ICD10:J45.20"),
        ("0389 E8490 V1005", "ICD9:038.9 ICD9:E849.0 ICD9:V10.05"),
        (
            "153 I10 E119 718-7 44054006 xyz",
            "ICD9:153 ICD10:I10 ICD10:E11.9 LOINC:718-7 SNOMED:44054006 LOCAL:xyz",
        ),
    ],
)
def test_code_systems_are_inferred(saved, column, expected):
    path = saved("c.csv", "mrn,code\n" + "".join(f"1,{code}\n" for code in column.split()))
    assert [f"{c.system}:{c.code}" for c in records(Code, codes=[path])] == expected.split()


@pytest.mark.parametrize(
    ("header", "rest", "expected", "warned"),
    [
        ("dx_code,x", "", "ICD9:038.9 ICD9:008.45 ICD9:042 ICD9:401.9", False),
        ("code,kind", "diagnosis", "ICD9:038.9 ICD9:008.45 ICD9:042 ICD9:401.9", False),
        ("code,x", "", "ICD9PROC:38.9 LOCAL:8.45 LOCAL:42 ICD9:401.9", True),
        ("dx_code,system", "OURS", "OURS:38.9 OURS:8.45 OURS:42 OURS:401.9", False),
    ],
)
def test_zeros_that_a_spreadsheet_dropped(saved, caplog, header, rest, expected, warned):
    rows = "".join(f"1,{code},{rest}\n" for code in ("38.9", "8.45", "42", "401.9"))
    found = records(Code, codes=[saved("c.csv", f"mrn,{header}\n{rows}")])
    assert [f"{c.system}:{c.code}" for c in found] == expected.split()
    assert ("3 ICD-9 codes" in caplog.text) == warned


EPIC = (
    "NOTE_ID,CONTACT_DATE_REAL,LINE,NOTE_TEXT\n"
    "5,2.01,10,ver\n5,2.01,1,No \n5,2,1,draft\n6,1,1,Cough\n5,2.01,1,No \n5,2.01,2,fe\n"
)


def test_numbered_lines_are_joined(saved, caplog):
    path = saved("HNO_NOTE_TEXT.csv", EPIC)
    saved("HNO_INFO.csv", "NOTE_ID,PAT_ID,CREATE_INSTANT_DTTM\n6,Z2,\n5,Z1,3/25/2024 2:00 PM\n")
    found = [(note.id, note.patient_id, note.text, note.time) for note in notes(path.parent)]
    assert found == [("5", "Z1", "No fever", dt.time(14)), ("6", "Z2", "Cough", None)]
    assert reasons(path).total() == 4
    assert "lack some of their numbered lines" in caplog.text
    assert notes(path, line_joiner="|")[0].text == "No |fe|ver"
    assert "row 5 and row 8" in refusal(saved("clash.csv", EPIC + "6,1,1,Fever\n"))


def test_a_folder_of_text_files(saved, tmp_path):
    for name, content in {"p1/a.txt": "cough\r\n", "p2/note_1.txt": "", "p2/b.pdf": "x"}.items():
        saved(name, content)
    saved("README.txt", "About this export")
    saved(".DS_Store", "x")
    assert [note[1:4] for note in notes(tmp_path)] == [("p1/a", "p1/a", "cough\r\n")]
    assert reasons(tmp_path) == {"no text": 1, "a .pdf file: save it as text": 1}
    assert notes(tmp_path, columns={"patient_id": "folder"})[0].patient_id == "p1"
