"""A connection to one database, which runs the statements in `statements/` by name."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import neo4j

from chartgraph.batches import batched
from chartgraph.cypher import schema
from chartgraph.cypher.failures import explained
from chartgraph.cypher.interrupt import InterruptError
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log

if TYPE_CHECKING:
    import pandas as pd

BATCH_ROWS = 10_000
Step = tuple[str, Mapping[str, Any]]


@cache
def statement(name: str) -> str:
    return (Path(__file__).parent / "statements" / f"{name}.cypher").read_text(encoding="utf-8")


class Table(NamedTuple):
    """Rows without pandas, whose import takes longer than most queries."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(list(self.rows), columns=list(self.columns))


def plain(value: Any) -> Any:
    """A value from the driver, in Python's own types."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, neo4j.graph.Relationship):
        # Without its type, "no fever" would look like fever.
        return {"relationship": value.type, **plain(dict(value))}
    if isinstance(value, neo4j.graph.Node | dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, neo4j.graph.Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return [plain(value.start_node), *(plain(part) for step in steps for part in step)]
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value.to_native() if hasattr(value, "to_native") else str(value)


class Graph:
    """Get one from `chartgraph.connect`. `home` is the folder with its settings."""

    def __init__(
        self, uri: str, auth: tuple[str, str], database: str | None, home: Path, managed: bool
    ) -> None:
        self.uri, self.auth, self.database = uri, auth, database
        self.home, self.managed = home, managed
        self._is_writer = False
        with explained(uri):
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=auth,
                connection_timeout=10,
                max_transaction_retry_time=5,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        try:
            self._refuse_newer_format()
        except ChartgraphError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    def run(self, cypher: str, params: Mapping[str, Any], write: bool = False) -> Table:
        """Any Cypher, in a transaction of its own. The server refuses writes unless asked."""
        with self._session(write) as session:
            result = session.run(cypher, _unlogged(params))
            return Table(result.keys(), [[plain(value) for value in row] for row in result])

    def read(self, name: str, /, **params: Any) -> list[dict[str, Any]]:
        columns, rows = self.run(statement(name), params)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def frame(self, name: str, /, **params: Any) -> "pd.DataFrame":
        return self.run(statement(name), params).frame()

    def stream(self, name: str, fetch: int = 1000, /, **params: Any) -> Iterator[Any]:
        """Rows as tuples of the driver's own values, `fetch` at a time: for large reads."""
        with self._session(write=False, fetch_size=fetch) as session:
            yield from session.run(statement(name), _unlogged(params))

    def write(self, name: str, /, **params: Any) -> list[dict[str, Any]]:
        """One statement, which may commit in parts with IN TRANSACTIONS."""
        columns, rows = self.run(statement(name), params, write=True)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def write_together(self, steps: Sequence[Step]) -> None:
        """Several statements, whole or not at all."""

        def run_all(transaction: neo4j.ManagedTransaction) -> None:
            for name, params in steps:
                transaction.run(statement(name), _unlogged(params)).consume()

        with self._session(write=True) as session:
            session.execute_write(run_all)

    def write_batches(
        self, name: str, rows: Iterable[Any], size: int = BATCH_ROWS, /, **params: Any
    ) -> None:
        """A statement that unwinds `$rows`, with a transaction for every `size` rows."""
        for batch in batched(rows, size):
            self.write_together([(name, {**params, "rows": batch})])

    def marker(self) -> dict[str, Any]:
        """The properties of the Chartgraph node; empty where nothing was ever loaded."""
        found = self.read("graph/marker")
        return found[0]["marker"] if found else {}

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer, of a database that is ours and has its constraints. May be nested.

        The lock is a node with a unique key that is created and never committed, so it holds
        across machines, leaves nothing behind, and ends with its process.
        """
        if self._is_writer:
            yield
            return
        self._refuse_labels_in_use()
        self._create_constraints(only="chartgraph_chartgraph")
        with self._session(write=True) as session:
            lock = session.begin_transaction(timeout=0)
            try:
                with _saying_if_slow("Waiting for another command to finish writing."):
                    lock.run(statement("graph/lock")).consume()
                self._is_writer = True
                self.write("graph/claim", format=schema.FORMAT)
                self._create_constraints()
                yield
            finally:
                self._is_writer = False
                # A server that has gone has dropped the lock too.
                with suppress(neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError):
                    lock.close()

    def ensure_text_index(self) -> None:
        """Index the notes' words. Done on first use, since it slows every later load."""
        if not self.read("graph/text_index"):
            log.info("Indexing the words of the notes. This is done once.")
            with self.writing():
                self.write("graph/create_text_index")
        self.read("graph/await_text_index")

    @contextmanager
    def _session(self, write: bool, **options: Any) -> Iterator[neo4j.Session]:
        with (
            explained(self.uri, write),
            self._driver.session(
                database=self.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                # On a cluster, a read must not overtake the write before it.
                bookmark_manager=self._driver.execute_query_bookmark_manager,
                **options,
            ) as session,
        ):
            try:
                yield session
            except KeyboardInterrupt as interrupt:
                raise InterruptError from interrupt

    def _refuse_newer_format(self) -> None:
        stored = self.marker().get("format", schema.FORMAT)
        if stored > schema.FORMAT:
            raise ChartgraphError(
                f"This graph has format {stored}, and this chartgraph reads up to format "
                f"{schema.FORMAT}. Install a newer chartgraph."
            )

    def _refuse_labels_in_use(self) -> None:
        if self.marker():
            return
        ours = [label.name for label in schema.LABELS] + list(schema.COLOUR_LABELS)
        taken = [row["label"] for row in self.read("graph/labels_in_use", labels=ours)]
        # Asked again, since another first load may have begun meanwhile.
        if taken and not self.marker():
            raise ChartgraphError(
                f"The database at {self.uri} holds someone else's {', '.join(taken)} nodes, so "
                "nothing was written. Name an empty database with CHARTGRAPH_DATABASE."
            )

    def _create_constraints(self, only: str | None = None) -> None:
        existing = {row["name"] for row in self.read("graph/constraints")}
        for name, cypher in schema.constraints().items():
            if name not in existing and only in (None, name):
                with self._session(write=True) as session:
                    session.execute_write(_create_constraint, cypher)


class _Unlogged(list):
    def __repr__(self) -> str:
        return f"<{len(self)} values>"


def _unlogged(params: Mapping[str, Any]) -> dict[str, Any]:
    """The driver spells out every parameter for its debug log: slowly, and with the notes."""
    return {
        name: _Unlogged(value) if isinstance(value, list) else value
        for name, value in params.items()
    }


def _create_constraint(transaction: neo4j.ManagedTransaction, cypher: str) -> None:
    transaction.run(cypher).consume()


@contextmanager
def _saying_if_slow(message: str) -> Iterator[None]:
    timer = threading.Timer(3, log.info, [message])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
