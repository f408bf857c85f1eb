"""Any table file as a header and rows of text."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from chartgraph.errors import ChartgraphError
from chartgraph.loaders import json_tables, typed_files
from chartgraph.loaders.delimited import delimited_rows, find_dialect
from chartgraph.loaders.files import File, file_at
from chartgraph.loaders.headers import HEADER_SEARCH_ROWS, Cells, find_header, key_of
from chartgraph.loaders.json_files import JSON_SUFFIXES
from chartgraph.loaders.limits import MAX_COLUMNS
from chartgraph.loaders.records import Origin
from chartgraph.messages import log

Spellings = Mapping[str, Iterable[str]]  # each field's usual headers, the likeliest first
Grid = Callable[[], Any]  # gives a generator of a file's numbered rows, from the top

EXCEL_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET_SUFFIXES = (".parquet", ".pq")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv", *EXCEL_SUFFIXES, *PARQUET_SUFFIXES)
UNREADABLE_SUFFIXES = (
    *(".pdf", ".doc", ".docx", ".rtf", ".xml", ".sas7bdat", ".sav", ".dta", ".rds"),
    *(".7z", ".rar", ".zst", ".zip"),
)

# What database clients and reports print around the data.
_FOOTER = re.compile(
    r"\(?\d+ rows?( affected| selected)?[.)]?|completion time:.*|```|[-+=]{2,}|(grand )?totals?:?"
    r"|page \d+( of \d+)?|(report )?(generated|printed|exported) (on|by|at)\b.*|\x1a",
    re.IGNORECASE,
)
_UNIT = re.compile(r"|-|%|[(\[].{1,12}[)\]]|[kmµ]?g|[cm]?m|m?[lL]|years|days|[a-z]{1,4}/\w{1,3}")


@dataclass
class Table:
    name: str
    header: Cells
    header_row: int
    grid: Grid
    remarks: list[str]  # what was assumed in opening it

    def report(self) -> None:
        for remark in self.remarks:
            log.warning(remark)

    def rows(self, ragged: bool = False) -> Iterator[tuple[int, Cells, bool]]:
        """Each row that is not blank: its number, its cells, and whether it is data."""
        width, header = len(self.header), self.header
        for number, cells in self.grid():
            if number <= self.header_row or not any(map(str.strip, cells)):
                continue
            is_data = not (_is_header(cells, header) or _is_footer(cells, width))
            if number == self.header_row + 1 and _is_units(cells):
                is_data = False
            if len(cells) != width:
                cells = self._fitted(number, cells, ragged or not is_data)
            yield number, cells, is_data

    def values(self, index: int) -> Iterator[str]:
        """One column's cells that are not blank."""
        cells = (cells[index].strip() for _, cells, is_data in self.rows() if is_data)
        return filter(None, cells)

    def _fitted(self, number: int, cells: Cells, may_be_short: bool) -> Cells:
        width = len(self.header)
        needed = max(index for index, name in enumerate(self.header) if name.strip()) + 1
        if any(map(str.strip, cells[width:])) or (len(cells) < needed and not may_be_short):
            raise ChartgraphError(
                f"{Origin(self.name, number)}: {len(cells)} cells, where the header has {width}. "
                "A cell that holds a separator or a line break must be in quotes, or the file is "
                "cut short. Mend the row, or export it again."
            )
        return cells[:width] + [""] * (width - len(cells))

    def match(self, fields: Spellings, chosen: Mapping[str, str]) -> dict[str, int]:
        """The column of each field that has one. `chosen` headers go before usual spellings."""
        keys = [key_of(name) for name in self.header]
        found: dict[str, int] = {}
        wanted = [(field, [name]) for field, name in chosen.items() if field in fields and name]
        wanted += [(f, [f, *names]) for f, names in fields.items() if chosen.get(f) != ""]
        for field, names in wanted:
            free = [key for index, key in enumerate(keys) if index not in found.values()]
            key = next((key for key in map(key_of, names) if key in free), None)
            if key is None or field in found:
                continue
            if free.count(key) > 1:
                name = self.header[keys.index(key)].strip()
                raise ChartgraphError(f'{self.name} has two columns "{name}". Rename one.')
            found[field] = keys.index(key)
        return found

    def cite(self, column: int, cell: str) -> str:
        """A cell for a message. One that may be a piece of a note is not shown."""
        shown = f'"{cell}"' if len(cell) <= 25 and len(cell.split()) <= 3 else "the cell"
        return f'{shown} in the column "{self.header[column].strip()}"'

    def missing(self, field: str, remedy: str) -> ChartgraphError:
        names = [name.strip() for name in self.header if name.strip()]
        # In a file with no header row these would be a patient's data.
        if all(map(_is_like_a_header, names)):
            seen = f"Its columns are: {', '.join(names[:30])}."
        else:
            seen = "Its first row should hold the columns' names."
        return ChartgraphError(f"{self.name} has no {field} column. {seen} {remedy}")


def _is_like_a_header(name: str) -> bool:
    is_value = re.fullmatch(r"[\W\d]*\d[\W\d]*|[A-Za-z]?\d{5,}", name)
    return len(name) <= 40 and len(name.split()) <= 4 and not is_value


def _is_header(cells: Cells, header: Cells) -> bool:
    """Files that were joined repeat it, and each may begin with a byte order mark."""
    return cells[0].strip('\ufeff"') == header[0] and cells[1 : len(header)] == header[1:]


def _is_footer(cells: Cells, width: int) -> bool:
    if not _FOOTER.fullmatch(cells[0].strip()) or width == 1:
        return False
    return not any(character.isalpha() for cell in cells[1:] for character in cell)


def _is_units(cells: Cells) -> bool:
    return not cells[0].strip() and all(_UNIT.fullmatch(cell.strip()) for cell in cells)


def known_keys(*spellings: Spellings) -> set[str]:
    return {
        key_of(n) for each in spellings for field, names in each.items() for n in (field, *names)
    }


def open_table(
    file: File, known: Collection[str], sheet: str | None = None, main: Collection[str] = ()
) -> Table:
    """The table in a file. `known` header keys tell the header from a title above it.

    One of the `main` keys is in every row, which shows how deep the rows of a JSON file lie.
    """
    if file.suffix in UNREADABLE_SUFFIXES:
        raise ChartgraphError(
            f"{file.name} is a {file.suffix} file, which cannot be read as a table. "
            "Save it as CSV, Excel, Parquet or JSON Lines."
        )
    with file.binary() as stream:
        if not stream.read(1):
            raise _empty(file.name)
    if file.suffix in EXCEL_SUFFIXES:
        return _excel_table(file, known, sheet)
    if file.suffix in PARQUET_SUFFIXES:
        return _table(file.name, partial(typed_files.parquet_rows, file), known, 1)[1]
    if file.suffix in JSON_SUFFIXES:
        grid = json_tables.json_grid(file, main or known)
        _, table = _table(file.name, grid, known, 1)
    else:
        _, table = _table(
            file.name, partial(delimited_rows, file, find_dialect(file, known)), known
        )
    table.remarks += file.encoding_remarks()
    return table


def _empty(name: str) -> ChartgraphError:
    return ChartgraphError(f"{name} is empty. Export it again.")


def _table(
    name: str, grid: Grid, known: Collection[str], search: int = HEADER_SEARCH_ROWS
) -> tuple[int, Table]:
    """The table, after the number of its headers that are known."""
    with closing(grid()) as rows:
        top = list(islice(rows, search))
    if any(len(cells) > MAX_COLUMNS for _, cells in top):
        raise ChartgraphError(f"{name} has more than the limit of {MAX_COLUMNS:,} columns.")
    filled = [(number, cells) for number, cells in top if any(map(str.strip, cells))]
    if not filled:
        raise _empty(name)
    (recognised, _), place = find_header([cells for _, cells in filled], known)
    number, header = filled[place]
    title = f"{name}: the header is row {number}; what stands above it is taken as a title."
    # Qualtrics puts the questions, and then its own ids for them, below the header.
    number = next((n for n, cells in filled if cells[0].startswith('{"ImportId"')), number)
    return recognised, Table(name, header, number, grid, [title] if place else [])


def _excel_table(file: File, known: Collection[str], sheet: str | None) -> Table:
    sheets = typed_files.excel_sheets(file)
    if not sheets:
        raise _empty(file.name)
    if len(sheets) == 1:
        return _table(file.name, next(iter(sheets.values())), known)[1]
    choice = f"Name one with --sheet: {', '.join(sheets)}."
    named = [name for name in sheets if sheet is None or key_of(name) == key_of(sheet)]
    if not named:
        raise ChartgraphError(f'{file.name} has no sheet "{sheet}". {choice}')
    scored = [_table(f"{file.name}, sheet {name}", sheets[name], known) for name in named]
    most = max(recognised for recognised, _ in scored)
    best = [table for recognised, table in scored if recognised == most]
    if len(best) > 1:
        raise ChartgraphError(f"{file.name} has several sheets that may be meant. {choice}")
    if sheet is None:
        best[0].remarks.append(f"Reading {best[0].name}, and no other of its sheets. {choice}")
    return best[0]


def read_rows(
    path: Path, required: Spellings, optional: Spellings | None = None
) -> Iterator[tuple[Origin, dict[str, str]]]:
    """The rows of a small table that a user keeps, such as a vocabulary.

    Each row has every field, stripped; one that the file lacks is "".
    """
    fields = {**required, **(optional or {})}
    table = open_table(file_at(path), known_keys(fields))
    table.report()
    columns = table.match(fields, {})
    for field in required:
        if field not in columns:
            raise table.missing(field, f'Give that column the header "{field}".')
    for number, cells, is_data in table.rows(ragged=True):
        if is_data:
            row = {field: cells[index].strip() for field, index in columns.items()}
            yield Origin(table.name, number), dict.fromkeys(fields, "") | row
