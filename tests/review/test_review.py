import csv
import os

import openpyxl
import pytest

from chartgraph.api.load import load
from chartgraph.api.review import review_tables, sample_review, score_review
from chartgraph.errors import ChartgraphError
from tests.helpers import command_rows, run_command, write_csv


@pytest.fixture
def loaded(graph, tmp_path):
    notes = [[n, f"=1+{n} \U0001f600 Has nausea and cough. No fever."] for n in range(10)]
    load(graph, write_csv(tmp_path / "notes.csv", "note_id,text", notes))
    return graph


def marked(source, target, mark, missed="1", delimiter=","):
    with source.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        row.update({"correct": mark(row)} if row["status"] else {"missed": missed})
    with target.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(rows))
    return target


def estimates(rows):
    return {(row["measure"], row["status"], row["marker"]): row["estimate"] for row in rows}


def test_two_markers_from_sheet_to_stored_score(loaded, tmp_path):
    sheet = tmp_path / "review.csv"
    run_command("review", "sample", "--output", sheet, "--notes", 4, home=loaded.home)
    assert "[[fever]]" in sheet.read_text(encoding="utf-8")
    assert ",=1" not in sheet.read_text(encoding="utf-8")
    assert os.name == "nt" or sheet.stat().st_mode & 0o077 == 0

    ann = marked(sheet, tmp_path / "ann.csv", lambda row: "N" if "cough" in row.values() else "Yes")
    bob = marked(
        sheet,
        tmp_path / "bob.csv",
        lambda row: {"cough": "no", "fever": "present", "nausea": "y"}[row["concept"]],
        missed="itch; rash, ache",
        delimiter=";",
    )
    scored = estimates(command_rows("review", "score", ann, bob, home=loaded.home))
    assert scored == pytest.approx(
        {
            ("precision", "present", "ann"): 1 / 2,
            ("precision", "absent", "ann"): 1,
            ("precision", "all", "ann"): 2 / 3,
            ("precision of concept", "all", "ann"): 2 / 3,
            ("recall", "all", "ann"): 3 / 4,
            ("precision", "present", "bob"): 1 / 2,
            ("precision", "absent", "bob"): 0,
            ("precision", "all", "bob"): 1 / 3,
            ("precision of concept", "all", "bob"): 2 / 3,
            ("recall", "all", "bob"): 1 / 2,
            ("agreement", "all", "ann and bob"): 2 / 3,
            ("kappa", "all", "ann and bob"): 1 / 2,
            ("agreement on misses", "all", "ann and bob"): 0,
        }
    )
    assert estimates(review_tables(loaded)["review"].to_dict("records")) == pytest.approx(scored)


def test_a_workbook_is_seeded_holds_no_formula_and_keeps_its_marks(loaded, tmp_path):
    path = tmp_path / "review.xlsx"
    first, other, again = (sample_review(loaded, path, mentions=6, seed=seed) for seed in (1, 2, 1))
    assert first.equals(again)
    assert not first.equals(other)
    assert first["status"].value_counts().to_dict() == {"present": 3, "absent": 3}
    with pytest.raises(ChartgraphError, match="no marks"):
        score_review(loaded, [path])

    book = openpyxl.load_workbook(path)
    assert not any(cell.data_type == "f" for row in book.active.rows for cell in row)
    book.active["E2"], book.active["F8"] = True, 0
    book.save(path)
    assert score_review(loaded, [path])["estimate"].tolist() == [1, 1, 1, 1]
    with pytest.raises(ChartgraphError, match="may hold marks"):
        sample_review(loaded, path)


def test_doubtful_sheets_are_refused_and_a_stale_one_is_not_stored(loaded, tmp_path):
    sheet, other = tmp_path / "review.csv", tmp_path / "other.csv"
    sample_review(loaded, sheet)
    sample_review(loaded, other, seed=1)
    with pytest.raises(ChartgraphError, match="write yes, no"):
        score_review(loaded, [marked(sheet, tmp_path / "a.csv", lambda _: "x")])
    with pytest.raises(ChartgraphError, match="whole number"):
        score_review(loaded, [marked(sheet, tmp_path / "a.csv", lambda _: "y", missed="yes")])
    sheets = [marked(each, each, lambda _: "y") for each in (sheet, other)]
    with pytest.raises(ChartgraphError, match="different samples"):
        score_review(loaded, sheets)

    loaded.write("load/set_vocabulary", version="another")
    assert not score_review(loaded, [sheet]).empty
    assert review_tables(loaded) == {}
