"""Stream the notes' text in pages, and write each note's tone."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd

from chartgraph.analytics.sentiment.scoring import Reading, Scorer, without_spans
from chartgraph.cypher.graph import Graph
from chartgraph.messages import progress

# A page's arrays take some thirty times its characters, so pages are cut by size.
PAGE_CHARACTERS = 2_000_000
PAGE_NOTES = 5000


def pages(graph: Graph, notes: pd.DataFrame) -> Iterator[list[list[Any]]]:
    """Rows of node, text, copied spans and tone, in order. The next page is fetched meanwhile."""

    def fetch(nodes: list[int]) -> list[list[Any]]:
        ((rows,),) = graph.stream("sentiment/texts", nodes=nodes)
        by_node = {row[0]: row for row in rows}
        return [by_node[node] for node in nodes]

    sizes = np.maximum(notes["length"].to_numpy(), PAGE_CHARACTERS // PAGE_NOTES)
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // PAGE_CHARACTERS)) + 1
    first, *later = np.split(notes["node"].to_numpy(), cuts)
    with ThreadPoolExecutor(1) as pool, progress("Reading notes", len(notes)) as advance:
        coming = pool.submit(fetch, first.tolist())
        for nodes in later:
            page, coming = coming.result(), pool.submit(fetch, nodes.tolist())
            yield page
            advance(len(page))
        yield coming.result()


def read_tones(graph: Graph, notes: pd.DataFrame, scorer: Scorer, keep_copied: bool) -> Reading:
    """Score every note, and store the tones that are new or have changed."""
    readings, done = [], 0
    writing: Future[None] | None = None
    with ThreadPoolExecutor(1) as pool:
        for page in pages(graph, notes):
            reading = scorer.read(
                [
                    without_spans(text, spans) if spans and not keep_copied else text
                    for _, text, spans, _ in page
                ]
            )
            tones = [None if np.isnan(tone) else tone for tone in reading.notes["tone"].tolist()]
            changed = [[row[0], new] for row, new in zip(page, tones, strict=True) if new != row[3]]
            if writing:
                writing.result()
            writing = pool.submit(graph.write_batches, "sentiment/write_tones", changed)
            reading.news["note"] += done
            reading.judging["note"] += done
            done += len(page)
            readings.append(reading)
        if writing:
            writing.result()
    return Reading(*(pd.concat(part, ignore_index=True) for part in zip(*readings, strict=True)))
