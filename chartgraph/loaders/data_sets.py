"""What the data sets made of several tables share: finding the tables, and looking things up."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from chartgraph.loaders.files import File
from chartgraph.loaders.headers import snake_case
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Record
from chartgraph.loaders.rows import Reader, Row, Shape
from chartgraph.loaders.scratch import scratch
from chartgraph.messages import log


class Lookups:
    """Facts by kind and key, such as a code's title. The least value given for a key is kept."""

    SCHEMA = "CREATE TABLE facts (kind, key, value, PRIMARY KEY (kind, key)) WITHOUT ROWID;"

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.kinds: set[str] = set()
        self.get = lru_cache(maxsize=1 << 14)(self._get)

    def put(self, kind: str, key: str, value: Any) -> None:
        self.kinds.add(kind)
        self.database.execute(
            "INSERT INTO facts VALUES (?, ?, ?) "
            "ON CONFLICT (kind, key) DO UPDATE SET value = min(value, excluded.value)",
            (kind, key, json.dumps(value, default=str)),
        )

    def _get(self, kind: str, key: str | None) -> Any:
        query = "SELECT value FROM facts WHERE kind = ? AND key = ?"
        found = self.database.execute(query, (kind, key)).fetchone()
        return json.loads(found[0]) if found else None


class DataTable(NamedTuple):
    """One table of a data set, known by its file's name and its required columns.

    Both of its functions take a row and `lookups`.
    """

    name: str  # a pattern
    shape: Shape
    build: Callable[..., Record] | None = None
    remember: Callable[..., None] | None = None  # runs before any table is built
    is_labs: bool = False


def shape(table: str, required: str, optional: str = "") -> Shape:
    """A shape from the columns' exact names. Where versions differ, `a|b` is the field a."""

    def fields(names: str) -> dict[str, list[str]]:
        return {name.partition("|")[0]: name.split("|") for name in names.split()}

    return Shape(table, fields(required), fields(optional))


def recognise(
    file: File, tables: Iterable[DataTable], inputs: Inputs
) -> tuple[DataTable, Reader] | None:
    # A table may be one file, or parts such as NOTE_001.csv or note/part-0001.parquet.
    names = snake_case(file.stem), snake_case(file.path.parent.name)
    for table in tables:
        pattern = rf"(.*_)?({table.name})(_?\d.*|_(part|sample|demo|subset).*)?"
        in_parts = re.match(r"part|\d", names[0]) and re.fullmatch(pattern, names[1])
        if re.fullmatch(pattern, names[0]) or in_parts:
            opened = table.shape.open(file, inputs)
            if opened.match(table.shape.required, {}).keys() == table.shape.required.keys():
                return table, Reader(opened, table.shape, inputs)
    return None


def read_data_set(found: Sequence[tuple[DataTable, Reader]], inputs: Inputs) -> Iterator[Record]:
    for table, reader in found:
        if table.is_labs and not inputs.labs:
            log.info(f"{reader.table.name} holds lab results, which load only with --labs.")
    wanted = [(table, reader) for table, reader in found if inputs.labs or not table.is_labs]
    with scratch(Lookups.SCHEMA) as database:
        lookups = Lookups(database)
        for table, reader in wanted:
            if table.remember:
                _remember(reader, partial(table.remember, lookups=lookups))
        for table, reader in wanted:
            if table.build:
                yield from reader.records(partial(table.build, lookups=lookups))
            else:
                yield reader.layout()


def _remember(reader: Reader, remember: Callable[[Row], None]) -> None:
    for _ in reader.results(remember):
        pass
