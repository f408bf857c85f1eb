"""Read patients' charts into mention edges. This is the work that is spread over processes."""

import datetime as dt
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from chartgraph.extraction import Extractor, Mention
from chartgraph.extraction.copied import copied_spans
from chartgraph.statuses import RELATIONSHIP_OF

# In the order that load/mentions.cypher reads: concept, fresh, starts, ends, cues, copied.
Edge = list[Any]


class ChartNote(NamedTuple):
    id: str
    date: dt.date | None
    time: dt.time | None
    text: str
    stored_spans: list[int] | None  # None where the note has to be read in any case


class Reading(NamedTuple):
    id: str
    copied_spans: list[int]
    edges: dict[str, list[Edge]]  # by relationship type


def read_charts(extractor: Extractor, charts: Sequence[Sequence[ChartNote]]) -> list[Reading]:
    """A reading of each new note, and of each stored one whose copied passages have changed."""
    due = [
        (note, spans)
        for chart in charts
        for note, spans in _with_copied_spans(chart)
        if spans != note.stored_spans
    ]
    found = extractor.extract_many([note.text for note, _ in due])
    return [
        Reading(note.id, spans, _edges(mentions, spans))
        for (note, spans), mentions in zip(due, found, strict=True)
    ]


def _with_copied_spans(chart: Sequence[ChartNote]) -> list[tuple[ChartNote, list[int]]]:
    notes = sorted(chart, key=_chart_order)
    spans = copied_spans([note.text for note in notes])
    return [
        (note, [offset for span in passages for offset in span])
        for note, passages in zip(notes, spans, strict=True)
    ]


def _chart_order(note: ChartNote) -> tuple[dt.date, dt.time, int, str]:
    # Undated notes come last. Shorter ids come first, so that note 9 is before note 10.
    return note.date or dt.date.max, note.time or dt.time.max, len(note.id), note.id


def _edges(mentions: Sequence[Mention], spans: Sequence[int]) -> dict[str, list[Edge]]:
    by_type: dict[str, list[Edge]] = {}
    edges: dict[tuple[str, str], Edge] = {}
    for start, end, concept, status, cue in mentions:
        copied = bisect_right(spans, start) % 2 == 1
        edge = edges.get((concept, status))
        if edge is None:
            edge = edges[concept, status] = [concept, 0, [], [], [], []]
            by_type.setdefault(RELATIONSHIP_OF[status], []).append(edge)
        edge[1] += not copied
        edge[2].append(start)
        edge[3].append(end)
        edge[4].append(cue)
        edge[5].append(copied)
    return by_type
