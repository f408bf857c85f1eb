"""Rows held on disk between reading and writing, so that files of any size and order will do."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any, Literal

from chartgraph.api.loading.rows import Row
from chartgraph.loaders.records import Origin
from chartgraph.loaders.scratch import scratch

# Bodies have a table of their own, so that sorting and comparing never read note text.
_SCHEMA = """
PRAGMA page_size = 16384;
PRAGMA synchronous = OFF;
CREATE TABLE heads (number INTEGER PRIMARY KEY, kind, key, patient, fingerprint, encounter);
CREATE TABLE bodies (number INTEGER PRIMARY KEY, file, line, body);
"""
_WHOLE_ROWS = (
    "SELECT kind, key, patient, file, line, body FROM heads CROSS JOIN bodies USING (number)"
)
_FLUSH_BYTES = 4_000_000


class Spool:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def fill(self, rows: Iterable[Row]) -> None:
        heads: list[tuple[Any, ...]] = []
        bodies: list[tuple[Any, ...]] = []
        waiting = 0
        for number, (table, key, patient, origin, properties) in enumerate(rows):
            body = pickle.dumps(properties)
            fingerprint, encounter = properties.get("fingerprint"), properties.get("encounter_id")
            heads.append((number, table, key, patient, fingerprint, encounter))
            bodies.append((number, *origin, body))
            waiting += len(body)
            if waiting > _FLUSH_BYTES:
                self._insert(heads, bodies)
                heads, bodies, waiting = [], [], 0
        self._insert(heads, bodies)
        self._database.execute("CREATE INDEX by_key ON heads (kind, key)")

    def count(self, table: str) -> int:
        rows = "SELECT count(*) FROM heads WHERE kind = ?"
        return int(self._database.execute(rows, [table]).fetchone()[0])

    def distinct(self, table: str, column: Literal["key", "patient", "encounter"]) -> set[str]:
        values = f"SELECT {column} FROM heads NOT INDEXED WHERE kind = ? AND {column} IS NOT NULL"
        return {value for (value,) in self._database.execute(values, [table])}

    def repeated(self, table: str) -> Iterator[list[Row]]:
        """The rows of each key that has several."""
        keys = "SELECT key FROM heads WHERE kind = ? GROUP BY key HAVING count(*) > 1"
        for (key,) in self._database.execute(keys, [table]).fetchall():
            yield self.with_key(table, key)

    def with_key(self, table: str, key: str) -> list[Row]:
        return list(self._rows("kind = ? AND key = ? ORDER BY number", table, key))

    def keep_only(self, row: Row) -> None:
        """Let this row stand for all that have its key."""
        first = "SELECT min(number) FROM heads WHERE kind = ? AND key = ?"
        (number,) = self._database.execute(first, row[:2]).fetchone()
        self._database.execute(
            "DELETE FROM heads WHERE kind = ? AND key = ? AND number > ?", [*row[:2], number]
        )
        self._database.execute(
            "UPDATE bodies SET body = ? WHERE number = ?", [pickle.dumps(row.properties), number]
        )

    def heads(self, table: str) -> Iterator[tuple[int, str, str | None, str | None]]:
        """The number, key, patient and fingerprint of each row, as read."""
        yield from self._database.execute(
            "SELECT number, key, patient, fingerprint FROM heads NOT INDEXED WHERE kind = ?",
            [table],
        )

    def row(self, number: int) -> Row:
        return next(self._rows("number = ?", number))

    def drop(self, numbers: Iterable[int]) -> None:
        self._database.executemany("DELETE FROM heads WHERE number = ?", zip(numbers))

    def by_key(self, table: str) -> Iterator[Row]:
        return self._rows("kind = ? ORDER BY key, number", table)

    def by_patient(self, table: str) -> Iterator[tuple[str, list[Row]]]:
        self._database.execute("CREATE INDEX IF NOT EXISTS by_patient ON heads (kind, patient)")
        rows = self._rows("kind = ? ORDER BY patient, number", table)
        return ((str(key), list(group)) for key, group in groupby(rows, lambda row: row.patient))

    def _insert(self, heads: list[tuple[Any, ...]], bodies: list[tuple[Any, ...]]) -> None:
        self._database.executemany("INSERT INTO heads VALUES (?, ?, ?, ?, ?, ?)", heads)
        self._database.executemany("INSERT INTO bodies VALUES (?, ?, ?, ?)", bodies)

    def _rows(self, condition: str, *values: Any) -> Iterator[Row]:
        found = self._database.execute(f"{_WHOLE_ROWS} WHERE {condition}", values)
        for table, key, patient, file, line, body in found:
            yield Row(table, key, patient, Origin(file, line), pickle.loads(body))


@contextmanager
def temporary_spool() -> Iterator[Spool]:
    with scratch(_SCHEMA) as database:
        yield Spool(database)
