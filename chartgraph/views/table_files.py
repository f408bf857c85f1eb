"""Tables as CSV, Excel and Parquet files that only their owner can read. Text stays text."""

import datetime as dt
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import xlsxwriter

from chartgraph.errors import ChartgraphError
from chartgraph.private_files import private_file
from chartgraph.views.spreadsheet import as_text

TABLE_FORMATS = ("csv", "xlsx", "parquet")
_SHEET_ROWS, _SHEET_COLUMNS, _SHEET_NAME = 1_048_576, 16_384, 31
# Words that SPSS or R do not take as the name of a variable.
_RESERVED = (
    "all and break by else eq for function ge gt if in le lt ne next not or repeat to while with"
)


def save_tables(tables: Mapping[str, pd.DataFrame], folder: Path, extension: str) -> list[Path]:
    """A file for each table, or for Excel one workbook."""
    if extension == "xlsx":
        return [save_workbook(tables, folder / "tables.xlsx")]
    return [
        save_table(table, folder / f"{name}.{extension}")
        for name, table in zip(plain_names(tables), tables.values(), strict=True)
    ]


def save_table(table: pd.DataFrame, path: Path) -> Path:
    """As Parquet if the name says so, and otherwise as CSV."""
    table = _flat(table)
    with private_file(path) as draft:
        if path.suffix.lower() == ".parquet":
            table.to_parquet(draft, index=False)
        else:
            texts = table.select_dtypes(["object", "string"])
            table[texts.columns] = texts.map(as_text)
            table.rename(columns=as_text).to_csv(draft, index=False, encoding="utf-8")
    return path


def save_workbook(tables: Mapping[str, pd.DataFrame], path: Path) -> Path:
    for name, table in tables.items():
        if len(table) >= _SHEET_ROWS or table.shape[1] > _SHEET_COLUMNS:
            raise ChartgraphError(
                f"The table {name} has {len(table):,} rows and {table.shape[1]:,} columns, more "
                "than a sheet of Excel holds. Export it as csv or parquet."
            )
    with (
        private_file(path) as draft,
        # Rows wait in files beside the workbook, never in the folder that all users share.
        TemporaryDirectory(prefix=".", dir=path.parent) as waiting,
        xlsxwriter.Workbook(draft, {"constant_memory": True, "tmpdir": waiting}) as book,
    ):
        for name, table in zip(plain_names(tables, _SHEET_NAME), tables.values(), strict=True):
            _write_sheet(book, name, _flat(table))
    return path


def plain_names(names: Iterable[Any], longest: int = 64) -> list[str]:
    """Distinct names that R, SPSS, Excel and any file system all accept."""
    taken: dict[str, None] = {}
    for name in names:
        letters = unicodedata.normalize("NFKD", str(name)).encode("ascii", "ignore").decode()
        stem = "_".join(re.findall(r"[a-z0-9]+", letters.lower()))
        if not stem[:1].isalpha() or stem in _RESERVED.split():
            stem = f"x_{stem}"
        plain, number = stem[:longest].rstrip("_"), 1
        while plain in taken:
            number += 1
            plain = f"{stem[: longest - len(str(number)) - 1]}_{number}"
        taken[plain] = None
    return list(taken)


def _flat(table: pd.DataFrame) -> pd.DataFrame:
    """One type to a column: lists, and columns of mixed types, become text."""
    table = table.rename(columns=str)
    for name in [name for name, kind in table.dtypes.items() if kind in ("object", "category")]:
        values = table[name].astype(object)
        if pd.api.types.infer_dtype(values) in ("mixed", "mixed-integer"):
            values = values.map(_written_out, na_action="ignore")
        table[name] = values
    return table


def _written_out(value: Any) -> str:
    return "; ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _write_sheet(book: xlsxwriter.Workbook, name: str, table: pd.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    bold, day = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
    sheet.freeze_panes(1, 0)
    for column, header in enumerate(table.columns):
        sheet.set_column(column, column, max(len(header) + 2, 12))
        sheet.write_string(0, column, header, bold)
    for row, values in enumerate(table.itertuples(index=False, name=None), 1):
        for column, value in enumerate(values):
            if pd.isna(value):
                continue
            if pd.api.types.is_bool(value):
                sheet.write_boolean(row, column, bool(value))
            elif pd.api.types.is_number(value) and math.isfinite(value):
                sheet.write_number(row, column, value)
            elif isinstance(value, dt.date) and value.year > 1900:  # Excel has no earlier dates
                sheet.write_datetime(row, column, value, day)
            else:
                sheet.write_string(row, column, str(value))
