"""Notes that arrive as numbered lines, in any order and in several versions, as Epic's do."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from chartgraph.errors import ChartgraphError
from chartgraph.loaders import spellings
from chartgraph.loaders.headers import Cells, key_of
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.limits import MAX_NOTE_CHARACTERS, NOTE_TOO_LONG
from chartgraph.loaders.records import LeftOut, Origin, Record
from chartgraph.loaders.rows import Reader, Row, Shape, attempt
from chartgraph.loaders.tables import Table
from chartgraph.loaders.values import NULLS, parse_id, parse_number, tidy
from chartgraph.messages import log

FIELDS = {
    "line": ("line_number", "line_num", "line_no", "line_nbr", "note_line", "note_line_number"),
    "version": ("contact_date_real", "contact_num", "note_version", "note_csn_id"),
}
ABOUT = Shape("notes", {"note_id": spellings.NOTE_ID})
SCHEMA = """
    CREATE TABLE pieces (note, version, line, number, cells);
    CREATE INDEX in_order ON pieces (note, version DESC, line, number);
    CREATE TABLE about (note PRIMARY KEY, cells);
"""


class Piece(NamedTuple):
    version: float
    line: float
    row: Row


def is_split(table: Table, inputs: Inputs) -> bool:
    columns = table.match({"note_id": (*spellings.NOTE_ID, "id"), **FIELDS}, inputs.columns)
    if "line" not in columns or parse_number(next(table.values(columns["line"]), "")) is None:
        return False
    if "note_id" not in columns:
        raise table.missing(
            "note_id",
            "Its numbered lines need one to be joined: name it with --column note_id=HEADER. "
            "If each row is a whole note, pass --column line= (left empty).",
        )
    return True


def widened(table: Table, about: Reader, database: sqlite3.Connection) -> Table:
    """The table with the further columns that a second one gives for each note."""
    key = table.match(ABOUT.fields, about.inputs.columns).get("note_id")
    if key is None:
        raise table.missing("note_id", "Name it with --column note_id=HEADER.")
    have = set(map(key_of, table.header))
    added = [i for i, header in enumerate(about.table.header) if key_of(header) not in have]
    rows = about.results(lambda row: (row.id("note_id"), json.dumps([row.cells[i] for i in added])))
    usable = (row for row in rows if not isinstance(row, LeftOut))
    database.executemany("INSERT OR REPLACE INTO about VALUES (?, ?)", usable)

    def grid() -> Iterator[tuple[int, Cells]]:
        for number, cells, _ in table.rows():
            note = (parse_id(tidy(cells[key])),)
            found = database.execute("SELECT cells FROM about WHERE note = ?", note).fetchone()
            yield number, cells + (json.loads(found[0]) if found else [""] * len(added))

    return replace(table, header=table.header + [about.table.header[i] for i in added], grid=grid)


def joined(
    reader: Reader, build: Callable[[Row], Record], database: sqlite3.Connection
) -> Iterator[Record]:
    yield reader.layout()
    for result in reader.results(_stored):
        if isinstance(result, LeftOut):
            yield result
        else:
            database.execute("INSERT INTO pieces VALUES (?, ?, ?, ?, ?)", result)
    stored = database.execute("SELECT * FROM pieces ORDER BY note, version DESC, line, number")
    gaps = []
    for _, group in groupby(stored, itemgetter(0)):
        pieces = (
            Piece(version, line, Row(Origin(reader.table.name, number), json.loads(cells), reader))
            for _, version, line, number, cells in group
        )
        lines: list[Piece] = []
        yield from _gather(pieces, lines)
        if lines[0].line > 1 or lines[-1].line - lines[0].line >= len(lines):
            gaps.append(lines[0].row.origin.row)
        yield attempt(build, _whole([piece.row for piece in lines], reader), "notes")
    if gaps:
        log.warning(
            f"{reader.table.name}: {len(gaps):,} notes lack some of their numbered lines, "
            f"such as the one in row {gaps[0]}. The lines that are there were joined."
        )


def _stored(row: Row) -> tuple[str, float, float, int, str]:
    version, line = row.number("version") or 0, row.number("line")
    return (
        row.id("note_id"),
        version,
        1 if line is None else line,
        row.origin.row,
        json.dumps(row.cells),
    )


def _gather(pieces: Iterator[Piece], lines: list[Piece]) -> Iterator[LeftOut]:
    """Put the newest version's lines in `lines`, and account for all rows but the first."""
    lines.append(next(pieces))
    length = 0
    for piece in pieces:
        last, row = lines[-1], piece.row
        same_line = piece.version == last.version and piece.line == last.line
        patients = {each.link("patient_id") for each in (row, lines[0].row)} - {None}
        if len(patients) > 1 or (same_line and row.raw("text") != last.row.raw("text")):
            raise ChartgraphError(
                f"{last.row.origin} and row {row.origin.row} have the same note id, but another "
                "patient, or other text for the same line. If a column numbers the versions, "
                "name it with --column version=HEADER."
            )
        if piece.version != last.version:
            yield LeftOut(row.origin, "notes", "a line of an earlier version of a note")
        elif same_line:
            yield LeftOut(row.origin, "notes", "a repeated line")
        else:
            lines.append(piece)
            length += len(row.raw("text"))
            if length > MAX_NOTE_CHARACTERS:
                raise ChartgraphError(f"{row.origin}: with its other lines, {NOTE_TOO_LONG}")
            yield LeftOut(row.origin, "notes", "a further line, joined to its note")


def _whole(rows: list[Row], reader: Reader) -> Row:
    """One row for the note. Reports often fill the other columns on one line only."""
    columns = zip(*(row.cells for row in rows), strict=True)
    cells = [next((cell for cell in column if cell.strip() not in NULLS), "") for column in columns]
    null_words = NULLS - {""}  # an empty line is part of the note
    texts = (text for row in rows if (text := row.raw("text")) not in null_words)
    cells[reader.columns["text"]] = reader.inputs.line_joiner.join(texts)
    return Row(rows[0].origin, cells, reader)
