"""Refuse ids that contradict each other or the graph, and set aside what needs no writing."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NoReturn

from chartgraph.api.loading.account import Account
from chartgraph.api.loading.rows import Row
from chartgraph.api.loading.spool import Spool
from chartgraph.batches import batched
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError
from chartgraph.loaders.notes import content_id

_IDS_AT_ONCE = 20_000
_NOTES_TRIED = 20


def merge_repeats(spool: Spool, account: Account) -> None:
    """Rows with one id become one, where they agree."""
    for table in ("patients", "encounters", "codes", "notes"):
        for rows in spool.repeated(table):
            if table != "codes":
                _refuse_disagreement(rows)
            merged = {key: value for row in reversed(rows) for key, value in row.properties.items()}
            spool.keep_only(rows[0]._replace(properties=merged))
            account.leave_out(table, "repeats another row", len(rows) - 1)
    _refuse_mentions_of_two_patients(spool)


def compare_with_graph(graph: Graph, spool: Spool, account: Account, prefix: str) -> None:
    """Leaves only the new and corrected notes in the spool."""
    for table, statement in (
        ("encounters", "load/owners_of_encounters"),
        ("mentions", "load/owners"),
    ):
        for _ in _known(graph, spool, table, statement):
            pass
    known = _known(graph, spool, "notes", "load/owners")
    unchanged = [number for number, fingerprint, stored in known if fingerprint == stored]
    spool.drop(unchanged)
    account.count("notes", "unchanged", len(unchanged))
    _refuse_second_reading(graph, spool, prefix)


def _refuse_second_reading(graph: Graph, spool: Spool, prefix: str) -> None:
    """A file first loaded without its id, patient or date column would now be stored twice."""
    rows = [spool.row(head[0]) for head in islice(spool.heads("notes"), _NOTES_TRIED)]
    for row in rows:
        patients = (None, str(row.patient).removeprefix(prefix))
        readings = product(patients, (None, row.properties.get("date")))
        text = row.properties.get("text", "")
        former = {prefix + content_id(*reading, text) for reading in readings} - {row.key}
        if not graph.read("load/patients_of_notes", ids=list(former)):
            return
    if rows:
        raise ChartgraphError(
            f"{rows[0].origin.file}: the graph has these notes already, loaded without their id, "
            "patient or date column, so they would be stored twice. Nothing was loaded. "
            "Load them into an empty --home instead."
        )


def _known(graph: Graph, spool: Spool, table: str, statement: str) -> Iterator[tuple[Any, ...]]:
    """The number, fingerprint and stored fingerprint of each row whose id the graph has."""
    for heads in batched(spool.heads(table), _IDS_AT_ONCE):
        (columns,) = graph.stream(statement, ids=[head[1] for head in heads])
        stored = {id: rest for id, *rest in zip(*columns, strict=True)}
        for number, key, patient, fingerprint in heads:
            if key not in stored:
                continue
            owner, stored_fingerprint, has_text = stored[key]
            if owner and patient and owner != patient:
                _refuse_other_patient(spool.row(number), owner)
            if fingerprint and stored_fingerprint not in ("", fingerprint):
                _refuse_other_kind(spool.row(number), has_text)
            yield number, fingerprint, stored_fingerprint


def _refuse_other_patient(row: Row, owner: str) -> NoReturn:
    thing = "encounter" if row.table == "encounters" else "note"
    again = " If it was loaded before with no patient column, load into an empty --home instead."
    raise ChartgraphError(
        f"{row.origin}: the graph has this {thing} id under another patient, so nothing was "
        "loaded. If this file is from another source, keep its ids apart with --prefix; "
        f"otherwise correct the row.{again if owner == row.key else ''}"
    )


def _refuse_other_kind(row: Row, stored_has_text: bool) -> None:
    """A survey row is no correction of a note, nor a note of a survey row."""
    if stored_has_text != ("text" in row.properties):
        stored = "a note with text" if stored_has_text else "a survey row"
        raise ChartgraphError(
            f"{row.origin}: the graph has {stored} with this id, which this row would erase, so "
            "nothing was loaded. Give the rows ids of their own, or have ids made for them with "
            "--column note_id= (left empty)."
        )


def _refuse_disagreement(rows: list[Row]) -> None:
    first_with: dict[str, tuple[Any, Row]] = {}
    for row in rows:
        for column, value in {"patient": row.patient, **row.properties}.items():
            earlier, other = first_with.setdefault(column, (value, row))
            if earlier != value and column != "source":
                differs = "columns" if column == "fingerprint" else column
                raise ChartgraphError(
                    f"{other.origin} and {row.origin} are two {row.table} with one id and "
                    f"different {differs}, so nothing was loaded. Remove one, or give each its "
                    "own id; --column names another id column."
                )


def _refuse_mentions_of_two_patients(spool: Spool) -> None:
    previous: Row | None = None
    for row in spool.by_key("mentions"):
        if row.patient is None:
            continue
        if previous is None or previous.key != row.key:
            previous = next(iter(spool.with_key("notes", row.key)), row)
        if previous.patient != row.patient:
            raise ChartgraphError(
                f"{previous.origin} and {row.origin} put one note id under two patients, so "
                "nothing was loaded. Give each note an id of its own."
            )
