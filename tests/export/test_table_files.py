import csv
import datetime as dt
import re

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.errors import ChartgraphError
from chartgraph.views.table_files import plain_names, save_table, save_workbook

TEXTS = ["=1+1", "{=A1}", "+x", "-x", "@x", "007", "1e5", "mailto:x", 'é, "quoted"\nline']
TABLE = pd.DataFrame({"=name": TEXTS, "kind": pd.Categorical(TEXTS), "score": -0.5})
ODD = pd.DataFrame({
    "mixed": [1, "=a", None],
    "lists": [["a", "b"], [], None],
    "date": [dt.date(2020, 1, 2), dt.date(1850, 1, 2), None],
    "number": [float("inf"), 2, None],
    "flag": pd.array([True, False, None], "boolean"),
})  # fmt: skip


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    book = openpyxl.load_workbook(save_workbook({"a/b": TABLE, "odd": ODD}, tmp_path / "t.xlsx"))
    names, _, scores = book["a_b"].columns
    assert [(cell.value, cell.data_type) for cell in names] == [(t, "s") for t in ["=name", *TEXTS]]
    assert {cell.value for cell in scores[1:]} == {-0.5}
    assert list(book["odd"].values)[1:] == [
        ("1", "a; b", dt.datetime(2020, 1, 2), "inf", True),
        ("=a", "", "1850-01-02", 2, False),
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["t.xlsx"]


def test_csv_holds_no_formula(tmp_path):
    with save_table(TABLE, tmp_path / "t.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[:2] == [["'=name", "kind", "score"], ["'=1+1", "'=1+1", "-0.5"]]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row[:2])
    assert rows[-1][0] == TEXTS[-1]


def test_parquet_keeps_text_unchanged_and_takes_mixed_columns(tmp_path):
    assert pd.read_parquet(save_table(TABLE, tmp_path / "t.parquet"))["=name"].tolist() == TEXTS
    assert pd.read_parquet(save_table(ODD, tmp_path / "o.parquet"))["mixed"][1] == "=a"


def test_a_table_too_long_for_excel_is_refused_rather_than_cut(tmp_path):
    with pytest.raises(ChartgraphError, match="csv or parquet"):
        save_workbook({"long": pd.DataFrame({"n": range(2**20)})}, tmp_path / "t.xlsx")


@given(st.lists(st.text(max_size=20) | st.sampled_from(["a", "A", "a_2", "with", "b" * 30])))
def test_names_are_distinct_and_valid(names):
    plain = plain_names(names, longest=12)
    assert len(set(plain)) == len(names)
    assert all(re.fullmatch(r"[a-z]([a-z0-9_]{0,10}[a-z0-9])?", name) for name in plain)
    assert "with" not in plain
