"""The sheet that a marker fills in, as an Excel workbook or a CSV file."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from chartgraph.private_files import private_file
from chartgraph.statuses import RELATIONSHIP_OF
from chartgraph.views.spreadsheet import as_text

SUFFIXES = (".xlsx", ".csv")
_WIDTHS = {
    "task": 22, "text": 90, "concept": 24, "status": 12, "correct": 12, "missed": 12, "wrong": 12,
    "comment": 24, "note_id": 16, "item": 16, "count": 8, "sample": 16,
}  # fmt: skip
_LINE_POINTS = 15
_TALLEST_ROW = 409  # Excel's limit


def write_sheet(path: Path, rows: Sequence[Mapping[str, Any]]) -> None:
    cells = [[row.get(column, "") for column in _WIDTHS] for row in rows]
    with private_file(path) as draft:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(draft, cells)
            return
        # Without the byte-order mark, Excel reads UTF-8 as the local code page.
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([list(_WIDTHS), *(map(as_text, row) for row in cells)])


def _write_workbook(path: Path, cells: list[list[Any]]) -> None:
    from xlsxwriter import Workbook

    columns = list(_WIDTHS)
    # In memory, or the notes would pass through temporary files.
    with Workbook(path, {"in_memory": True}) as book:
        sheet = book.add_worksheet("review")
        plain = book.add_format({"text_wrap": True, "valign": "top", "bottom": 4})
        to_fill = book.add_format({"valign": "top", "bg_color": "#FFF6CC", "border": 4})
        sheet.write_row(0, 0, columns, book.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 0)
        for place, width in enumerate(_WIDTHS.values()):
            sheet.set_column(place, place, width)
        for number, row in enumerate(cells, 1):
            asked = ("correct",) if row[columns.index("status")] else ("missed", "wrong")
            for place, value in enumerate(row):
                write = sheet.write_string if isinstance(value, str) else sheet.write_number
                write(number, place, value, to_fill if columns[place] in asked else plain)
            sheet.set_row(number, _height(row[columns.index("text")]))
        correct = columns.index("correct")
        choices = {"validate": "list", "source": ["yes", "no", *RELATIONSHIP_OF]}
        sheet.data_validation(1, correct, len(cells), correct, choices | {"show_error": False})


def _height(text: str) -> int:
    lines = sum(1 + len(line) // _WIDTHS["text"] for line in text.split("\n"))
    return min(_LINE_POINTS * max(lines + 1, 3), _TALLEST_ROW)
