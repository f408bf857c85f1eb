"""Excel and Parquet tables, as rows of text like a CSV file's."""

import datetime as dt
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Any

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.files import File
from chartgraph.loaders.headers import Cells

PARQUET_BATCH_ROWS = 1_000


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can hold half of an emoji, which no database can store.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if value is None or value != value:  # NaN is how frames hold a missing value
        return ""
    if isinstance(value, float) and value.is_integer():
        return f"{value:.0f}" if abs(value) < 2**53 else f"{value:E}"
    if isinstance(value, Decimal) and value == value.to_integral_value():
        return f"{value:.0f}"  # warehouses export ids as 12.000000000
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode("utf-8")
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def excel_sheets(file: File) -> dict[str, Any]:
    """Each sheet that holds anything, as the function that gives its rows."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.seekable() as stream:
            if zipfile.is_zipfile(stream):
                file.check_unpacked(sum(m.file_size for m in zipfile.ZipFile(stream).infolist()))
            stream.seek(0)
            book = CalamineWorkbook.from_filelike(stream)
        merges = file.suffix != ".ods"  # of which the library cannot tell
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=merges) for name in book.sheet_names
        ]
    except CalamineError as error:
        raise ChartgraphError(
            f"{file.name} cannot be read as a workbook: it is damaged, has a password, or is "
            "another kind of file. Open it in Excel and save it again."
        ) from error
    return {
        sheet.name: partial(_sheet_rows, sheet, sheet.merged_cell_ranges if merges else [])
        for sheet in sheets
        if sheet.start
    }


def _sheet_rows(sheet: Any, merged: list[Any]) -> Iterator[tuple[int, Cells]]:
    """A cell merged down several rows counts in each of them that holds anything else."""
    beginning = defaultdict(list)
    for (top, left), (bottom, _) in merged:
        beginning[top].append((left - sheet.start[1], bottom))
    held: dict[int, tuple[str, int]] = {}
    for row, values in enumerate(sheet.iter_rows()):
        cells = [cell_text(value) for value in values]
        if held and any(cells):
            for column, (cell, bottom) in held.items():
                if row <= bottom:
                    cells[column] = cell
        for column, bottom in beginning.get(row, ()):
            if 0 <= column < len(cells):
                held[column] = (cells[column], bottom)
        yield row + 1, cells


def parquet_rows(file: File) -> Iterator[tuple[int, Cells]]:
    import pyarrow
    from pyarrow import parquet

    with file.seekable() as stream:
        try:
            table = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            file.check_unpacked(sum(group.total_byte_size for group in groups))
            names = [name for name in table.schema_arrow.names if not name.startswith("__index_")]
            yield 0, names
            batches = table.iter_batches(PARQUET_BATCH_ROWS, columns=names, use_threads=False)
            rows = (row for batch in batches for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield number, [cell_text(value) for value in row.values()]
        except (pyarrow.ArrowException, UnicodeError, OverflowError) as error:
            raise ChartgraphError(
                f"{file.name} cannot be read as Parquet. It may be cut short: export it again."
            ) from error
