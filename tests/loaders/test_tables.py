"""Tables as people save them."""

import bz2
import csv
import datetime as dt
import gzip
import io
import json
import lzma
import subprocess
import sys
import tarfile
import tracemalloc
import zipfile
from decimal import Decimal

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.loaders import files, read
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.limits import MAX_NOTE_CHARACTERS
from chartgraph.loaders.tables import read_rows
from tests.loaders.reading import notes, reasons, refusal

HEADER = ["note_id", "patient_id", "date", "text"]
ROWS = [
    ["n1", "007", "2024-03-25", ' Ménière; said "dizzy",\r\nno fever '],
    ["n2", "NA", "2024-01-02", "38°C"],
]
EXPECTED = [(i, p, dt.date.fromisoformat(d), t) for i, p, d, t in ROWS]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(name, data):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def seen(path, **options):
    return [(note.id, note.patient_id, note.date, note.text) for note in notes(path, **options)]


CLEAN = as_csv([HEADER, *ROWS])
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FORMS = {
    "semicolons.csv": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs.txt": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "pipes.CSV": as_csv([HEADER, *ROWS], delimiter="|", quoting=csv.QUOTE_ALL),
    "backslashes.csv": as_csv([HEADER, *ROWS], doublequote=False, escapechar="\\"),
    "windows.csv": CLEAN.encode("cp1252"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "title.csv": "Notes\nExported by,data office\n\n" + CLEAN + "\n,,,\n(2 rows affected)\n",
    "headers.csv": as_csv([["NoteID", "MRN", "Service Date", " NOTE_TEXT "], *ROWS]),
    "notes.csv.gz": gzip.compress(CLEAN.encode()),
    "notes.csv.bz2": bz2.compress(CLEAN.encode()),
    "notes.csv.xz": lzma.compress(CLEAN.encode()),
    "notes.zip": zipped({"export/notes.csv": CLEAN, "__MACOSX/._notes.csv": "junk"}),
    "notes.tgz": tarred("notes.csv", CLEAN.encode()),
    "notes.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "array.json": json.dumps(OBJECTS, indent=2),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_notes(saved, name):
    assert seen(saved(name, FORMS[name])) == EXPECTED


def test_typed_files_give_the_same_notes(tmp_path):
    frame = pd.DataFrame(ROWS, columns=HEADER).astype({"date": "datetime64[s]"})
    frame.to_parquet(tmp_path / "notes.parquet")
    with pd.ExcelWriter(tmp_path / "notes.xlsx", engine="xlsxwriter") as book:
        pd.DataFrame({"About": ["An export"]}).to_excel(book, sheet_name="Read me", index=False)
        frame.to_excel(book, sheet_name="Data", startrow=2, startcol=1, index=False)
    assert seen(tmp_path / "notes.parquet") == seen(tmp_path / "notes.xlsx") == EXPECTED
    assert notes(tmp_path / "notes.xlsx")[0].origin.row == 4


def test_two_sheets_of_notes_need_a_choice(tmp_path):
    path = tmp_path / "years.xlsx"
    with pd.ExcelWriter(path) as book:
        for year in ("2023", "2024"):
            pd.DataFrame({"text": [f"seen in {year}"]}).to_excel(book, sheet_name=year, index=False)
    assert "--sheet: 2023, 2024" in refusal(path)
    assert [note.text for note in notes(path, sheet="2024")] == ["seen in 2024"]


@given(
    st.lists(st.text(st.characters(codec="utf-8"), max_size=40).map("x{}".format), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_any_text_comes_back_as_it_was(tmp_path_factory, texts, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    rows = [["note_id", "patient_id", "text"], *([i, i, text] for i, text in enumerate(texts))]
    path.write_bytes(as_csv(rows, delimiter=separator).encode())
    assert [note.text for note in notes(path)] == texts


def test_an_accent_far_into_the_file_sets_the_encoding(saved):
    content = "note_id,text\n" + "".join(f"{i},{'plain ' * 50}\n" for i in range(2000)) + "z,café\n"
    for encoding in ("utf-8", "cp1252"):
        assert notes(saved("late.csv", content.encode(encoding)))[-1].text == "café"


def test_past_the_sample_a_file_is_utf_8_or_is_refused(saved, monkeypatch):
    monkeypatch.setattr(files, "ENCODING_SAMPLE_BYTES", 20)
    content = "text\n" + "plain " * 9 + "\ncafé\n"
    assert notes(saved("late.csv", content))[-1].text == "café"
    assert "--encoding cp1252" in refusal(saved("late.csv", content.encode("cp1252")))
    assert notes(saved("cut.csv", "text\n" + "é" * 20))[0].text == "é" * 20


def test_another_encoding_can_be_named(saved):
    assert notes(saved("n.csv", "text\nжжж".encode("cp1251")), encoding="cp1251")[0].text == "жжж"


def test_tabs_with_no_quoting(saved):
    path = saved("raw.tsv", 'note_id\ttext\n1\t"Fine" she said\n2\t5\'10" tall\n')
    assert [note.text for note in notes(path)] == ['"Fine" she said', "5'10\" tall"]


def test_rows_that_are_not_notes_are_counted(saved):
    path = saved("n.csv", "note_id,mrn,text\n1,a,ok\n2,a, \nnote_id,mrn,text\n3,,ok\nTotal,3,\n")
    assert len(notes(path)) == 1
    assert sorted(reasons(path).values()) == [1, 1, 2]


BAD = {
    "empty.csv": ("", "empty.csv is empty"),
    "header.csv": ("id,text\n", "no rows"),
    "blank.csv": ("\n,,\n", "blank.csv is empty"),
    "other.csv": ("id,BODY\n1,cough\n", "no text column. Its columns are: id, BODY."),
    "typed.csv": ("id,kind,BODY\n1,Note,cough\n2,Note,fever\n", "--column text=HEADER"),
    "headless.csv": ("1,secret words about a patient here\n", "no text column"),
    "twice.csv": ("text,Text\na,b\n", "two columns"),
    "comma.csv": ("id,text\n1,secret, more\n", "row 2: 3 cells"),
    "break.csv": ("id,text,by\n1,secret\nmore,me\n", "row 2: 2 cells"),
    "cut.csv": ('id,text\n1,ok\n2,"secret', "row 3: the file ends inside"),
    "rounded.csv": ("mrn,text\n1.23457E+11,secret\n", "rounded by a spreadsheet"),
    "cut.csv.gz": (gzip.compress(CLEAN.encode())[:-12], "cut short"),
    "cut.zip": (FORMS["notes.zip"][:-30], "cut short"),
    "cut.tgz": (FORMS["notes.tgz"][:-30], "cut short"),
    "cut.jsonl": ('{"text": "ok"}\n{"text": "secret', "row 2"),
    "cut.json": ('[{"text": "ok"}, {"text": "secret', "not valid JSON"),
    "fake.xlsx": ("secret", "workbook"),
    "fake.parquet": ("secret", "Parquet"),
    "scan.pdf": ("%PDF", "Save it as CSV"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_files_are_refused_by_name(saved, name):
    content, expected = BAD[name]
    message = refusal(saved(name, content))
    assert name in message and expected in message and "secret" not in message


def test_a_missing_file(tmp_path):
    assert "absent.csv does not exist" in refusal(tmp_path / "absent.csv")


def test_limits(saved):
    long = saved("long.csv", "id,text\n1," + "a" * (MAX_NOTE_CHARACTERS + 1))
    assert "5,000,000 characters" in refusal(long)
    assert "row 2: an id or code" in refusal(saved("id.csv", f"id,text\n{'7' * 1001},a"))
    assert "1,000 characters" in refusal(codes=[saved("c.csv", f"mrn,icd10\n1,{'C' * 1001}")])
    bomb = gzip.compress(b"text\n") + gzip.compress(b"cough\n" * 2_000_000) * 200
    assert "unpacks to more than the limit" in refusal(saved("bomb.csv.gz", bomb))


def test_memory_does_not_grow_with_the_file(saved):
    def peak(count):
        path = saved(
            "n.csv", "mrn,text\n" + "".join(f"{i},{'word ' * 400}\n" for i in range(count))
        )
        tracemalloc.start()
        assert sum(1 for _ in read(Inputs([path], encoding="utf-8"))) == count + 1
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(300) * 1.5 > peak(3000)


def test_a_csv_is_read_without_the_large_libraries(saved):
    script = (
        "import pathlib, sys; from chartgraph.loaders import Inputs, read; "
        "list(read(Inputs([pathlib.Path(sys.argv[1])]))); "
        "sys.exit(bool({'numpy', 'pandas', 'pyarrow'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script, saved("n.csv", CLEAN)], check=True)


def test_small_user_tables(saved):
    path = saved("terms.csv", "My terms\n Term ;Kind\n brain fog ;symptom\nchemo brain\n")
    rows = list(read_rows(path, {"name": ["term"]}, {"kind": [], "parent": []}))
    assert [origin.row for origin, _ in rows] == [3, 4]
    assert rows[0][1] == {"name": "brain fog", "kind": "symptom", "parent": ""}


@pytest.mark.parametrize("margin", [0, 2])
def test_a_clinic_workbook_with_merged_cells_loses_no_note(tmp_path, margin):
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.active
    rows = [
        ["Clinic letters"],
        ["Hospital Number", "Clinic Date", "Letter Text"],
        ["H1", "03/02/2024", "First"],
        [None, None, "Second"],
        [None, "25/02/2024", "Third"],
        [None, "26/02/2024", "Nobody's"],
        ["H2", "04/03/2024", "Two rows tall"],
        [],
        ["H3", "05/03/2024", "Last"],
    ]
    for row, cells in enumerate(rows, 1 + margin):
        for column, cell in enumerate(cells, 1 + margin):
            sheet.cell(row, column, cell)
    merged = [(1, 1, 1, 3), (3, 1, 5, 1), (3, 2, 4, 2), (7, 1, 8, 1), (7, 2, 8, 2), (7, 3, 8, 3)]
    for corners in merged:
        sheet.merge_cells(None, *(place + margin for place in corners))
    book.save(path := tmp_path / "letters.xlsx")
    assert [(note.patient_id, str(note.date), note.text) for note in notes(path)] == [
        ("H1", "2024-02-03", "First"),
        ("H1", "2024-02-03", "Second"),
        ("H1", "2024-02-25", "Third"),
        ("H2", "2024-03-04", "Two rows tall"),
        ("H3", "2024-03-05", "Last"),
    ]
    assert reasons(path) == {"no patient id": 1}


def test_dates_under_an_unknown_header_are_pointed_out(saved, caplog):
    path = saved("notes.csv", "patient_id,Seen on,text\np,2024-03-25,Cough\n")
    assert notes(path)[0].date is None
    assert '--column "date=Seen on"' in caplog.text
    assert notes(path, columns={"date": "Seen on"})[0].date == dt.date(2024, 3, 25)


def test_a_survey_given_as_notes_is_pointed_to_its_option(saved):
    assert "--survey" in refusal(saved("forms.csv", "patient_id,sad,guilt\np,1,0\n"))


def test_an_id_in_a_decimal_column_of_parquet_is_a_whole_number(tmp_path):
    ids = [Decimal("12.000000000"), Decimal("12345678901234567890.000000000")]
    pd.DataFrame({"patient_id": ids, "text": "Cough"}).to_parquet(path := tmp_path / "n.parquet")
    assert [note.patient_id for note in notes(path)] == ["12", "12345678901234567890"]
