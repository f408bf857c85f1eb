"""Load files into the graph."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chartgraph import loaders
from chartgraph.api.loading import checks, codes, imported, links, people
from chartgraph.api.loading.account import TABLES, Account
from chartgraph.api.loading.concepts import ConceptStore
from chartgraph.api.loading.notes import NoteWriter
from chartgraph.api.loading.rows import Row, as_row
from chartgraph.api.loading.spool import Spool, temporary_spool
from chartgraph.api.loading.workers import Pool, local_pool
from chartgraph.api.loading.writer import Writer
from chartgraph.api.paths import Paths, as_paths
from chartgraph.api.runs import HALF_REFRESHED
from chartgraph.api.vocabulary import remember, remembered_files
from chartgraph.cypher.graph import Graph, Table
from chartgraph.errors import ChartgraphError
from chartgraph.extraction import Extractor, load_extractor
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Layout, LeftOut
from chartgraph.messages import log, progress
from chartgraph.server import Home

if TYPE_CHECKING:
    import pandas as pd


def load(
    graph: Graph,
    paths: Paths = (),
    *,
    vocabulary: Paths | None = None,
    refresh: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """Load notes or whole data sets, and return what became of each table's rows.

    `options` are the fields of `Inputs`, such as `patients="patients.csv"`. `vocabulary` names
    the user's own terms, which the home then remembers; an empty list forgets them.
    """
    for table in options.keys() & {*TABLES, "survey"}:
        options[table] = as_paths(options[table])
    inputs = Inputs(as_paths(paths), **options)
    terms = None if vocabulary is None else as_paths(vocabulary)
    return load_inputs(graph, inputs, terms, refresh, workers, scheduler).frame()


def load_inputs(
    graph: Graph,
    inputs: Inputs,
    vocabulary: Sequence[Path] | None = None,
    refresh: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    is_demo: bool = False,
) -> Table:
    account = Account()
    with temporary_spool() as spool:
        if inputs.names_files or not (refresh or vocabulary is not None):
            _read(inputs, spool, account)
        with graph.writing():
            if account.read:
                _keep_demo_apart(graph, is_demo)
            links.warn_of_unmatched_ids(spool, graph)
            checks.compare_with_graph(graph, spool, account, inputs.prefix)
            writer = Writer(graph)
            extractor = _settle_vocabulary(writer, spool, vocabulary, refresh)
            for table in ("patients", "encounters"):
                people.write_table(table, spool, writer, account)
            if extractor:
                with _pool(extractor, workers, scheduler) as pool:
                    _write_codes_and_notes(spool, writer, account, extractor, pool, refresh)
            imported.write_imported(spool, writer, account)
            writer.finish()
    return account.table()


def preview(inputs: Inputs) -> Table:
    """How the columns were understood. Every row is read and checked; no database is needed."""
    account = Account()
    with temporary_spool() as spool:
        layouts = _read(inputs, spool, account)
        links.warn_of_unmatched_ids(spool)
    for table, rows in account.read.items():
        reasons = account.reasons(table)
        log.info(f"{table}: {rows:,} rows read" + (f"; left out: {reasons}" if reasons else ""))
    log.info("Nothing was written.")
    columns = [(each.file, each.table, *pair) for each in layouts for pair in each.columns.items()]
    return Table(("file", "table", "column", "understood_as"), columns)


def _read(inputs: Inputs, spool: Spool, account: Account) -> list[Layout]:
    layouts = []

    def rows() -> Iterator[Row]:
        with progress("Reading") as advance:
            for record in loaders.read(inputs):
                if isinstance(record, Layout):
                    layouts.append(record)
                elif isinstance(record, LeftOut):
                    account.read[record.table] += 1
                    account.leave_out(record.table, record.reason)
                else:
                    row = as_row(record)
                    account.read[row.table] += 1
                    yield row
                advance(1)

    spool.fill(rows())
    checks.merge_repeats(spool, account)
    return layouts


def _keep_demo_apart(graph: Graph, is_demo: bool) -> None:
    if is_demo:
        graph.write("load/mark_demo")
    elif graph.marker().get("demo"):
        log.warning(
            "This home held the synthetic demo, which is removed to make way for your data."
        )
        graph.write("load/delete_demo")
        graph.write("load/forget_demo")


def _settle_vocabulary(
    writer: Writer, spool: Spool, given: Sequence[Path] | None, refresh: bool
) -> Extractor | None:
    """The extractor to read with, if there is anything to read. A graph never mixes two."""
    home, stored = Home(writer.graph.home), writer.graph.marker().get("vocabulary")
    has_rows = spool.count("notes") or spool.count("codes")
    if not (has_rows or refresh or given is not None or stored == HALF_REFRESHED):
        return None
    extractor = load_extractor(remembered_files(home) if given is None else given)
    if stored not in (None, extractor.version) and not refresh:
        raise ChartgraphError(
            "The graph's notes were not all read with this vocabulary and release, so nothing "
            "was loaded. Add --refresh, which reads the stored notes again."
        )
    if given is not None:
        remember(home, given)
    if refresh:
        writer.changed_everyone = writer.removed_mentions = True
        writer.write([("load/set_vocabulary", {"version": HALF_REFRESHED})])
    return extractor


def _pool(
    extractor: Extractor, workers: int | None, scheduler: str | None
) -> AbstractContextManager[Pool]:
    if scheduler is None:
        return local_pool(extractor, workers)
    from chartgraph.api.loading.cluster import cluster_pool

    return cluster_pool(extractor, scheduler)


def _write_codes_and_notes(
    spool: Spool, writer: Writer, account: Account, extractor: Extractor, pool: Pool, refresh: bool
) -> None:
    if not refresh:
        writer.graph.write("load/set_vocabulary", version=extractor.version)
    concepts = ConceptStore(writer, extractor.vocabulary, rewrite=refresh)
    codes.write_codes(spool, writer, concepts, account, refresh)
    notes = NoteWriter(writer, concepts, account)
    if refresh:
        stored = writer.graph.read("load/note_count")[0]["notes"]
        with progress("Reading the stored notes again", stored) as advance:
            notes.read_again(pool, advance)
        writer.graph.write("load/set_vocabulary", version=extractor.version)
        log.info(f"Read {stored:,} stored notes again.")
    with progress("Finding mentions and writing", spool.count("notes")) as advance:
        notes.write_new(spool, pool, advance)
