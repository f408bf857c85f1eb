"""A table whose columns are matched to fields, and the typed reading of its rows."""

import datetime as dt
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.attributes import DECLARED, Attribute, property_name, type_columns
from chartgraph.loaders.date_columns import DateColumns
from chartgraph.loaders.dates import Moment, looks_like_date, parse_time
from chartgraph.loaders.files import File
from chartgraph.loaders.headers import Cells, key_of
from chartgraph.loaders.identifying import is_identifying_header
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.limits import MAX_NOTE_CHARACTERS, NOTE_TOO_LONG
from chartgraph.loaders.records import Layout, LeftOut, Origin, Record
from chartgraph.loaders.tables import Spellings, Table, known_keys, open_table
from chartgraph.loaders.values import NULLS, BadCellError, is_missing, parse_id, parse_number, tidy
from chartgraph.messages import log

_DATES_OF_CARE = ("date", "start", "end")
IDENTIFYING = "left out: identifies a person"
_WITHOUT_TEXT = (
    " If it holds no notes, put its kind before it: --survey, --mentions, --patients, "
    "--encounters or --codes."
)


class LeaveOutError(Exception):
    """The row gives no record, for the reason given."""


def attempt(build: Callable[[Any], Any], row: Any, table: str) -> Any:
    """Build a record from a row of any format, so long as it has an `origin`."""
    try:
        return build(row)
    except LeaveOutError as reason:
        return LeftOut(row.origin, table, str(reason))
    except BadCellError as error:
        raise ChartgraphError(f"{row.origin}: {error}") from error


class Shape(NamedTuple):
    """The fields of one kind of table."""

    table: str
    required: Spellings
    optional: Spellings = {}  # noqa: RUF012 (never changed)

    @property
    def fields(self) -> Spellings:
        return {**self.required, **self.optional}

    def open(self, file: File, inputs: Inputs) -> Table:
        chosen = {field: [name] for field, name in inputs.columns.items() if name}
        # The last required field is the one that a row is about: a note's text, a code.
        main = {f: [*self.required[f], *chosen.get(f, ())] for f in list(self.required)[-1:]}
        return open_table(file, known_keys(self.fields, chosen), inputs.sheet, known_keys(main))

    def reader(self, file: File, inputs: Inputs) -> "Reader":
        return Reader(self.open(file, inputs), self, inputs)


class Reader:
    """One file, read as a table of a given shape."""

    def __init__(self, table: Table, shape: Shape, inputs: Inputs) -> None:
        self.table, self.shape, self.inputs = table, shape, inputs
        table.report()
        self.columns = table.match(shape.fields, inputs.columns)
        for field in shape.required:
            if field not in self.columns:
                other = _WITHOUT_TEXT if (shape.table, field) == ("notes", "text") else ""
                raise table.missing(field, f"Name it with --column {field}=HEADER.{other}")
        self.uses = {index: field for field, index in self.columns.items()}
        self.attributes: list[Attribute] = []
        self.dates = DateColumns(table, inputs.date_order)

    def has(self, field: str) -> bool:
        """Whether the field has a column with anything in it."""
        return field in self.columns and any(self.table.values(self.columns[field]))

    def keep_other_columns(self) -> None:
        """Load the other columns as properties, less those that identify a person."""
        asked_for = set(map(key_of, self.inputs.keep_columns))
        headers = {i: name for i, name in enumerate(self.table.header) if i not in self.uses}
        kept = {index for index, header in headers.items() if key_of(header) in asked_for}
        names: dict[int, str] = {}
        for index, header in headers.items():
            if index not in kept and is_identifying_header(header):
                self.uses[index] = IDENTIFYING
            elif header.strip():
                taken = DECLARED[self.shape.table].union(names.values())
                names[index] = property_name(header, index, taken)
        for column, name, kind in type_columns(self.table, names):
            if kind == "identifying" and column not in kept:
                self.uses[column] = IDENTIFYING
            else:
                self.attributes.append(Attribute(column, name, kind.replace("identifying", "text")))
                self.uses[column] = f"{name} ({self.attributes[-1].kind})"

    def layout(self) -> Layout:
        named = {i: header.strip() for i, header in enumerate(self.table.header) if header.strip()}
        columns = {header: self.uses.get(index, "not loaded") for index, header in named.items()}
        if left_out := [header for header, use in columns.items() if use == IDENTIFYING]:
            log.warning(
                f"{self.table.name}: left out the columns that identify a person: "
                f"{', '.join(left_out)}. To load one, name it with --keep-column."
            )
        return Layout(self.table.name, self.shape.table, columns)

    def results(self, build: Callable[["Row"], Any]) -> Iterator[Any]:
        """What `build` makes of each row, or the LeftOut that says why it made nothing."""
        for number, cells, is_data in self.table.rows():
            origin = Origin(self.table.name, number)
            if is_data:
                yield attempt(build, Row(origin, cells, self), self.shape.table)
            else:
                yield LeftOut(
                    origin, self.shape.table, "not data: a header, units, a total or a footer"
                )

    def records(self, build: Callable[["Row"], Record]) -> Iterator[Record]:
        yield self.layout()
        yield from self.results(build)


class Row:
    """One row's cells by field. A field that the table lacks is blank."""

    __slots__ = ("cells", "columns", "origin", "reader")

    def __init__(self, origin: Origin, cells: Cells, reader: Reader) -> None:
        self.origin, self.cells, self.reader, self.columns = origin, cells, reader, reader.columns

    def __getitem__(self, field: str) -> str:
        return tidy(self.cells[self.columns[field]]) if field in self.columns else ""

    def raw(self, field: str) -> str:
        return self.cells[self.columns[field]]

    def label(self, field: str) -> str | None:
        cell = self[field]
        return None if cell in NULLS else cell

    def note_text(self, field: str = "text") -> str:
        text = self.raw(field)
        return checked_text("" if len(text) < 5 and text in NULLS else text)

    def id(self, field: str) -> str:
        """An id that the row cannot do without."""
        if found := parse_id(self[field]):
            return found
        raise LeaveOutError(f"no {field.replace('_', ' ')}")

    def link(self, field: str) -> str | None:
        """The id of something that the row may or may not belong to."""
        cell = self[field]
        return None if is_missing(cell) else parse_id(cell)

    def moment(self, *fields: str) -> Moment:
        """The date and time in the first of the fields that has one."""
        dates = self.reader.dates
        for field in fields:
            read = dates.moment_of_care if field in _DATES_OF_CARE else dates.moment
            if cell := self[field]:
                date, time = read(self.columns[field], cell)
                if date:
                    return date, time
        return None, None

    def moment_with_clock(self, field: str, clock_field: str) -> Moment:
        """The same, where the time may have a column of its own."""
        date, time = self.moment(field)
        if time or is_missing(clock := self[clock_field]):
            return date, time
        try:
            return date or (self.date(clock_field) if looks_like_date(clock) else None), parse_time(
                clock
            )
        except ValueError as error:
            remedy = f"To load it as it is, pass --column {clock_field}= (left empty)."
            raise self.bad(clock_field, f"is not a clock time. {remedy}") from error

    def date(self, *fields: str) -> dt.date | None:
        return self.moment(*fields)[0]

    def number(self, field: str) -> float | None:
        cell = self[field]
        number = parse_number(cell)
        if number is None and not is_missing(cell):
            raise self.bad(field, "is not a number. Mend it, or leave it blank.")
        return number

    def bad(self, field: str, complaint: str) -> BadCellError:
        cited = self.reader.table.cite(self.columns[field], self[field])
        return BadCellError(f"{cited} {complaint}")

    def labels(self, fields: Collection[str]) -> dict[str, Any]:
        return filled({field: self.label(field) for field in fields})

    def attributes(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for column, name, kind in self.reader.attributes:
            cell = tidy(self.cells[column])
            if not cell or (kind != "text" and is_missing(cell)):
                continue
            if kind == "date":
                found[name] = self.reader.dates.moment(column, cell)[0]
            else:
                found[name] = _CONVERTERS[kind](cell)
        return filled(found)


_CONVERTERS: dict[str, Callable[[str], Any]] = {
    "text": str,
    "number": parse_number,
    "whole number": lambda cell: int(parse_number(cell) or 0),
    "true or false": lambda cell: cell.lower().startswith("t"),
}


def checked_text(text: str) -> str:
    if not text or text.isspace():
        raise LeaveOutError("no text")
    if len(text) > MAX_NOTE_CHARACTERS:
        raise BadCellError(NOTE_TOO_LONG)
    return text


def filled(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if value not in (None, "")}
