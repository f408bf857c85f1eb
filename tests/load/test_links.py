"""Tables whose ids do not meet the notes'."""

import pytest

from chartgraph.api.load import load, preview
from chartgraph.loaders.inputs import Inputs
from tests.helpers import write_csv

COLUMNS = {
    "paths": ("text", "Cough."),
    "patients": ("sex", "F"),
    "encounters": ("start", "2024-03-25"),
    "codes": ("icd10", "I10"),
}


@pytest.fixture
def table(tmp_path):
    def saved(name, ids):
        column, cell = COLUMNS[name]
        header = f"patient_id,{column},{'visit_id' if name == 'encounters' else 'row'}"
        rows = [(id, cell, number) for number, id in enumerate(ids.split())]
        return {name: [write_csv(tmp_path / f"{name}.csv", header, rows)]}

    return saved


@pytest.mark.parametrize(
    ("of_notes", "of_table", "words"),
    [
        ("00731 00732", "731 732", "Another 2 differ only in leading zeros"),
        ("0731 1732 1733 1734", "731 1732 1733 1734", "shares 3 of its 4 patient ids"),
        ("z731 z732", "Z731 Z732", "capital letters"),
        ("731-1 732-1", "7311 7321", "punctuation"),
        ("P0731 P0732", "731 732", "prefix"),
        ("731 732 733", "731 8842 8843", "different kinds of id"),
        ("731 NA", "731 NA", 'mark for "missing"'),
    ],
)
def test_the_likely_cause_is_named_and_no_id(table, caplog, of_notes, of_table, words):
    preview(Inputs(**table("paths", of_notes), **table("codes", of_table)))
    (said,) = (record.message for record in caplog.records if record.levelname == "WARNING")
    assert words in said
    assert "731" not in said


@pytest.mark.parametrize("ids", ["1", "1 2 3 4 5 6 7 8 9 10 11", "1 2 3 9", "1 01"])
def test_a_part_of_the_patients_or_more_of_them_is_no_fault(table, caplog, ids):
    preview(Inputs(**table("paths", "1 2 3 4 01"), **table("patients", ids)))
    assert "shares" not in caplog.text


def test_notes_with_no_patient_column(table, caplog):
    notes = write_csv(table("paths", "")["paths"][0], "who,text", [(1, "Cough.")])
    preview(Inputs([notes], **table("codes", "1")))
    assert "which have 1. Each note is its own patient" in caplog.text


def test_encounter_and_note_ids(table, tmp_path, caplog):
    notes = write_csv(tmp_path / "n.csv", "note_id,mrn,visit_id,text", [("05", 1, "00", "Cough.")])
    mentions = write_csv(tmp_path / "m.csv", "note_id,concept", [(5, "Rash")])
    preview(Inputs([notes], mentions=[mentions], **table("encounters", "1")))
    assert "encounters table shares 0 of its 1 encounter ids" in caplog.text
    assert "mentions table shares 0 of its 1 note ids" in caplog.text


@pytest.mark.parametrize(("name", "order"), [("patients", -1), ("encounters", -1), ("codes", 1)])
def test_tables_of_separate_loads(graph, table, caplog, name, order):
    first, second = [table("paths", "007 1"), table(name, "7 1")][::order]
    load(graph, **first)
    assert "shares" not in caplog.text
    load(graph, **second)
    assert caplog.text.count("shares") == 1
    assert f"The {name} table shares 1 of its 2 patient ids" in caplog.text
