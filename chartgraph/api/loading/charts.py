"""Read patients' charts into mention edges. This is the work that is spread over processes."""

import datetime as dt
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from chartgraph.extraction import Extractor, Mention
from chartgraph.extraction.copied import copied_spans
from chartgraph.statuses import RELATIONSHIP_OF


class Edges(NamedTuple):
    """A note's edges as a few long lists, which are far quicker to send than many short ones.

    The last four have an item for each mention; an edge's lie between two of the `bounds`.
    """

    concepts: list[str]
    types: list[str]
    fresh: list[int]
    bounds: list[int]
    starts: list[int]
    ends: list[int]
    cues: list[str]
    copied: list[bool]


class ChartNote(NamedTuple):
    id: str
    date: dt.date | None
    time: dt.time | None
    text: str
    stored_spans: list[int] | None  # None where the note has to be read in any case


class Reading(NamedTuple):
    id: str
    copied_spans: list[int]
    edges: Edges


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


def _edges(mentions: Sequence[Mention], spans: Sequence[int]) -> Edges:
    groups = defaultdict(list)
    for mention in mentions:
        groups[mention.concept_id, mention.status].append(mention)
    ordered = list(chain.from_iterable(groups.values()))
    bounds = [0, *accumulate(map(len, groups.values()))]
    copied = [bisect_right(spans, mention.start) % 2 == 1 for mention in ordered]
    return Edges(
        concepts=[concept for concept, _ in groups],
        types=[RELATIONSHIP_OF[status] for _, status in groups],
        fresh=[copied[first:after].count(False) for first, after in pairwise(bounds)],
        bounds=bounds,
        starts=[mention.start for mention in ordered],
        ends=[mention.end for mention in ordered],
        cues=[mention.cue for mention in ordered],
        copied=copied,
    )
