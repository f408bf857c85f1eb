import csv
import io
import json
import subprocess
import sys

import pandas as pd

from chartgraph.cli.options import Format
from chartgraph.cli.output import print_first_rows, print_frame, print_rows
from tests.helpers import command_rows

FRAME = pd.DataFrame(
    {
        "text": ["=1+1", "two\nlines \x1b[2J"],
        "score": [-0.5, float("nan")],
        "date": pd.to_datetime(["2024-03-01", None]),
        "list": [[float("inf")], []],
    }
)


def test_json_is_one_array_with_no_nan(capsys):
    print_frame(FRAME, Format.json)
    assert json.loads(capsys.readouterr().out) == [
        {"text": "=1+1", "score": -0.5, "date": "2024-03-01", "list": [None]},
        {"text": "two\nlines \x1b[2J", "score": None, "date": None, "list": []},
    ]
    for count in (0, 4001):
        print_rows(["n"], zip(range(count)), Format.json)
        assert len(json.loads(capsys.readouterr().out)) == count


def test_csv_keeps_text_as_text_and_numbers_as_numbers(capsys):
    print_frame(FRAME, Format.csv)
    rows = list(csv.reader(io.StringIO(capsys.readouterr().out)))
    assert rows[1][:3] == ["'=1+1", "-0.5", "2024-03-01"]


def test_a_table_holds_no_control_characters(capsys):
    print_frame(FRAME, Format.table)
    printed = capsys.readouterr().out
    assert "two lines" in printed and "\x1b" not in printed


def test_help_needs_no_heavy_package():
    script = "import sys, chartgraph.cli.main; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"neo4j", "numpy", "pandas", "rich", "sklearn"} & set(imported)


def test_rows_that_could_be_chance_are_kept_from_the_screen_only(capsys):
    supported = pd.array([True, False, None], "boolean")
    frame = pd.DataFrame({"pair": ["real", "luck", "untested"], "supported": supported})
    print_first_rows(frame, Format.table)
    shown = capsys.readouterr().out
    assert [pair in shown for pair in frame["pair"]] == [True, False, True]
    print_first_rows(frame, Format.csv)
    assert "luck" in capsys.readouterr().out


def test_a_look_up_takes_built_in_as_load_and_extract_do():
    assert command_rows("vocabulary", "emesis", "--vocabulary=built-in")[0]["concept"] == "vomiting"
