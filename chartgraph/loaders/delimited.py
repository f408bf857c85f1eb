"""CSV and its kin: rows of cells, whatever the separator."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.files import File
from chartgraph.loaders.headers import HEADER_SEARCH_ROWS, Cells, find_header
from chartgraph.loaders.limits import MAX_NOTE_CHARACTERS, NOTE_TOO_LONG
from chartgraph.loaders.records import Origin

Dialect = dict[str, Any]
SEPARATORS = ",\t;|"
SAMPLE_CHARACTERS = 200_000


def find_dialect(file: File, known: Collection[str]) -> Dialect:
    """The separator that gives the best header, and the quoting under which the rows parse."""
    csv.field_size_limit(MAX_NOTE_CHARACTERS)
    with file.text() as text:
        sample = io.StringIO(text.read(SAMPLE_CHARACTERS), newline="").readlines()

    def header_under(separator: str) -> tuple[tuple[int, int], Cells]:
        rows = list(islice(_leniently(sample, separator), HEADER_SEARCH_ROWS))
        score, place = find_header(rows, known)
        return score, rows[place] if rows else []

    headers = {separator: header_under(separator) for separator in SEPARATORS}
    separator = max(headers, key=lambda each: headers[each][0])
    later_cells = [cell for cell in headers[separator][1][1:] if cell]
    spaced = bool(later_cells) and all(cell.startswith(" ") for cell in later_cells)
    standard: Dialect = {"delimiter": separator, "skipinitialspace": spaced, "strict": True}
    if separator in "\t|":
        # Databases write these with no quoting at all, which may show only deep in the file.
        with file.lines() as lines:
            quoted = _parses(lines, standard) or sample[0].startswith('"')
        return standard if quoted else standard | {"quoting": csv.QUOTE_NONE}
    escaped = standard | {"escapechar": "\\"}  # as Spark and MySQL write quotes
    return escaped if not _parses(sample, standard) and _parses(sample, escaped) else standard


def _leniently(lines: Iterable[str], separator: str) -> Iterator[Cells]:
    try:
        yield from csv.reader(lines, delimiter=separator)
    except csv.Error:
        return  # reading the file itself will name the row


def _parses(lines: Iterable[str], dialect: Dialect) -> bool:
    try:
        for _ in csv.reader(lines, **dialect):
            pass
    except csv.Error as error:
        return "expected after" not in str(error)  # a sample may well end inside a cell
    return True


def delimited_rows(file: File, dialect: Dialect) -> Iterator[tuple[int, Cells]]:
    number = 0
    with file.lines() as lines:
        try:
            for number, cells in enumerate(csv.reader(lines, **dialect), 1):
                yield number, cells
        except csv.Error as error:
            raise ChartgraphError(f"{Origin(file.name, number + 1)}: {_cause(error)}") from error


def _cause(error: csv.Error) -> str:
    if "field limit" in str(error):
        return f"a quotation mark is never closed, or {NOTE_TOO_LONG}"
    if "end of data" in str(error):
        return "the file ends inside a quoted cell. It may be cut short: export it again."
    return (
        "a quotation mark is out of place. "
        'Inside a quoted cell each one must be doubled (""): mend the row, or export it again.'
    )
