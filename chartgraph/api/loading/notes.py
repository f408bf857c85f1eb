"""Write new and corrected notes with their mentions.

A patient's chart is read whole, since a new note can make a passage of a stored one a copy.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from chartgraph.api.loading.account import Account
from chartgraph.api.loading.charts import ChartNote, Reading
from chartgraph.api.loading.concepts import ConceptStore
from chartgraph.api.loading.rows import Properties, Row
from chartgraph.api.loading.spool import Spool
from chartgraph.api.loading.workers import Charts, Pool
from chartgraph.api.loading.writer import Writer
from chartgraph.batches import batched
from chartgraph.cypher.graph import Graph, Step, plain
from chartgraph.statuses import OWN_SOURCE

_BATCH_CHARACTERS = 2_000_000
# What writing a note costs apart from its text, in characters.
_NOTE_WEIGHT = 400


class _Job(NamedTuple):
    rows: list[Row]
    patients: set[str]


class _Note(NamedTuple):
    row: Row
    reading: Reading | None  # a survey's form has none

    def stored(self) -> tuple[str | None, Properties]:
        spans = self.reading and self.reading.copied_spans
        return self.row.patient, self.row.properties | ({"copied_spans": spans} if spans else {})


def weight(length: int | None) -> int:
    return (length or 0) + _NOTE_WEIGHT


class NoteWriter:
    def __init__(self, writer: Writer, concepts: ConceptStore, account: Account) -> None:
        self._writer, self._concepts, self._account = writer, concepts, account
        self._graph = writer.graph
        self._had_notes = bool(self._graph.read("load/any_note"))

    def write_new(self, spool: Spool, pool: Pool, advance: Callable[[float], None]) -> None:
        for job, readings in pool.read(self._new_jobs(spool)):
            self._write(job, readings)
            advance(len(job.rows))

    def read_again(self, pool: Pool, advance: Callable[[float], None]) -> None:
        sizes = list(self._graph.stream("load/chart_sizes", note_weight=_NOTE_WEIGHT))
        groups = (
            {size[0] for size in group}
            for group in batched(sizes, _BATCH_CHARACTERS, lambda size: size[1])
        )
        jobs = ((_Job([], group), _stored_charts(self._graph, group, True)) for group in groups)
        for job, readings in pool.read((job, list(charts.values())) for job, charts in jobs):
            self._write(job, readings)
            advance(len(readings))

    def _new_jobs(self, spool: Spool) -> Iterator[tuple[_Job, Charts]]:
        for group in batched(self._weighed_charts(spool), _BATCH_CHARACTERS, lambda c: c[2]):
            patients = {patient for patient, _, _ in group}
            stored = _stored_charts(self._graph, patients, False) if self._had_notes else {}
            charts = [_merged(stored.get(patient, []), rows) for patient, rows, _ in group]
            yield _Job([row for _, rows, _ in group for row in rows], patients), charts

    def _weighed_charts(self, spool: Spool) -> Iterator[tuple[str, list[Row], int]]:
        """Each patient's new rows, and the weight of the whole chart."""
        for group in batched(spool.by_patient("notes"), 2000, lambda chart: len(chart[1])):
            ids = [patient for patient, _ in group]
            sizes = self._graph.stream("load/sizes_of_charts", patients=ids)
            stored = dict(map(tuple, sizes)) if self._had_notes else {}
            for patient, rows in group:
                new = sum(weight(row.properties.get("length")) for row in rows)
                yield patient, rows, new + stored.get(patient, 0)

    def _write(self, job: _Job, readings: Sequence[Reading]) -> None:
        self._concepts.require(chain.from_iterable(each.edges.concepts for each in readings))
        reading_of = {reading.id: reading for reading in readings}
        notes = [_Note(row, reading_of.pop(row.key, None)) for row in job.rows]
        # Stored notes first: if this is killed, the new ones bring the next load back here.
        for batch in batched(reading_of.values(), _BATCH_CHARACTERS / weight(2000)):
            marks = [{"id": each.id, "copied_spans": each.copied_spans or None} for each in batch]
            self._writer.write([("load/mark_again", {"rows": marks}), *_mention_steps(batch)])
            self._writer.removed_mentions = True
        for batch_of_notes in batched(
            notes, 2 * _BATCH_CHARACTERS, lambda note: weight(note.row.properties.get("length"))
        ):
            self._write_notes(batch_of_notes)
        self._writer.changed_patients.update(job.patients)

    def _write_notes(self, notes: list[_Note]) -> None:
        ids = [note.row.key for note in notes]
        found = self._graph.stream("load/stored_notes", ids=ids) if self._had_notes else []
        was_loaded = dict(map(tuple, found))
        new = [note.stored() for note in notes if note.row.key not in was_loaded]
        steps: list[Step] = [("load/notes", {"rows": new})]
        if known := [note.stored() for note in notes if note.row.key in was_loaded]:
            steps.append(("load/replace_notes", {"rows": known}))
            self._writer.removed_mentions = True
        if readings := [note.reading for note in notes if note.reading]:
            steps += _mention_steps(readings)
        self._writer.write(steps)
        replaced = sum(was_loaded.values())
        self._account.count("notes", "replaced", replaced)
        self._account.count("notes", "added", len(notes) - replaced)


def _stored_charts(graph: Graph, patients: set[str], reread: bool) -> dict[str, list[ChartNote]]:
    return {
        patient: [
            ChartNote(id, plain(date), plain(time), text, None if reread else spans)
            for id, date, time, text, spans in notes
        ]
        for patient, notes in graph.stream("load/stored_charts", patients=sorted(patients))
    }


def _merged(stored: Sequence[ChartNote], rows: Sequence[Row]) -> list[ChartNote]:
    replaced = {row.key for row in rows}
    return [note for note in stored if note.id not in replaced] + [
        ChartNote(row.key, note.get("date"), note.get("time"), note["text"], None)
        for row in rows
        if "text" in (note := row.properties)
    ]


def _mention_steps(readings: Sequence[Reading]) -> list[Step]:
    """Each concept is looked up once, and then named by its place in the list of them."""
    concepts = list(dict.fromkeys(chain.from_iterable(each.edges.concepts for each in readings)))
    place = {concept: number for number, concept in enumerate(concepts)}
    rows = [
        (id, [place[concept] for concept in edges.concepts], *edges[1:])
        for id, _, edges in readings
        if edges.concepts
    ]
    return [
        ("load/mentions", {"concepts": concepts, "rows": rows, "source": OWN_SOURCE}),
        ("load/add_sources", {"sources": [OWN_SOURCE]}),
    ]
