"""Print rows on standard output as a table, CSV or JSON."""

import csv
import datetime as dt
import json
import math
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import TYPE_CHECKING, Any

from chartgraph.cli.options import Format
from chartgraph.messages import log
from chartgraph.views.spreadsheet import as_text

if TYPE_CHECKING:
    import pandas as pd

Rows = Iterable[Sequence[Any]]
_CHUNK_ROWS = 2000
_NARROWEST_WRAP = 16
# Control characters in a note could drive the terminal.
_SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def print_frame(frame: "pd.DataFrame", form: Format) -> None:
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    print_rows([str(column) for column in frame.columns], rows, form)


def print_first_rows(
    frame: "pd.DataFrame", form: Format, rows: int = 50, for_all: str = "--format csv"
) -> None:
    """CSV and JSON get everything; a table gets the first rows, and no column that is empty.

    Nor does a table get rows that are not `supported`: at the top, they would pass for findings.
    """
    if form is not Format.table:
        print_frame(frame, form)
        return
    doubtful = frame["supported"].isin([False]) if "supported" in frame else None
    if doubtful is not None:
        frame = frame[~doubtful]
    print_frame(frame.head(rows).dropna(axis="columns", how="all"), form)
    sys.stdout.flush()
    if doubtful is not None and doubtful.any():
        log.info(f"Left out {doubtful.sum():,} rows that could be chance. {for_all} has them.")
    if len(frame) > rows:
        log.info(f"These are the first {rows} of {len(frame):,} rows. {for_all} prints all.")


def print_rows(columns: Sequence[str], rows: Rows, form: Format) -> None:
    """Rows are printed as they come, so any number fits in memory."""
    remaining = iter(rows)
    # Read before printing, so that a file that cannot be opened leaves the output empty.
    first = list(islice(remaining, _CHUNK_ROWS))
    if form is Format.table:
        _print_table(columns, first, remaining)
    elif form is Format.csv:
        _print_csv(columns, chain(first, remaining))
    else:
        _print_json(columns, chain(first, remaining))


def _print_json(columns: Sequence[str], rows: Rows) -> None:
    encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_basic)
    objects = (dict(zip(columns, row, strict=True)) for row in rows)
    separator = ""
    sys.stdout.write("[")
    while chunk := list(islice(objects, _CHUNK_ROWS)):
        try:
            text = encoder.encode(chunk)
        except ValueError:
            text = encoder.encode(_without_nan(chunk))
        sys.stdout.write(separator + text[1:-1])
        separator = ",\n"
    sys.stdout.write("]\n")


def _print_csv(columns: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows(
        [value if type(value) is int else as_text(_cell(value)) for value in row]
        for row in chain([columns], rows)
    )


def _print_table(columns: Sequence[str], first: Sequence[Sequence[Any]], rest: Rows) -> None:
    if not first:
        print("(no rows)")
        return
    shown = [list(map(_shown, row)) for row in chain([columns], first)]
    widths = _fitted([max(map(len, column)) for column in zip(*shown, strict=True)])
    aligns = [
        str.rjust if any(type(value) in (int, float) for value in column) else str.ljust
        for column in zip(*first, strict=True)
    ]
    shown.insert(1, ["-" * width for width in widths])
    for cells in chain(shown, (list(map(_shown, row)) for row in rest)):
        wrapped = [
            textwrap.wrap(cell, width) if len(cell) > width >= _NARROWEST_WRAP else [cell]
            for cell, width in zip(cells, widths, strict=True)
        ]
        for line in zip_longest(*wrapped, fillvalue=""):
            parts = zip(aligns, line, widths, strict=True)
            print("  ".join(align(part, width) for align, part, width in parts).rstrip())


def _fitted(widths: list[int]) -> list[int]:
    """Narrow the widest columns until the table fits the terminal."""
    room = shutil.get_terminal_size((160, 0)).columns - 2 * len(widths)
    limit = max(min(max(widths), room), _NARROWEST_WRAP)
    while limit > _NARROWEST_WRAP and sum(min(width, limit) for width in widths) > room:
        limit -= 1
    return [min(width, limit) for width in widths]


def _shown(value: Any) -> str:
    if isinstance(value, float) and not math.isnan(value):
        return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value))
    return _SPACE_OR_CONTROL.sub(" ", str(_cell(value)))


def _cell(value: Any) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, dict | list | tuple):
        return json.dumps(_without_nan(value), ensure_ascii=False, default=_basic)
    if isinstance(value, float):
        return "" if math.isnan(value) else value
    return "" if value is None else _basic(value)


def _basic(value: Any) -> Any:
    if isinstance(value, dt.datetime) and not value.tzinfo and value.time() == dt.time():
        # pandas holds a date as its midnight.
        return value.date().isoformat()
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _without_nan(value: Any) -> Any:
    """JSON has no word for NaN or infinity."""
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
