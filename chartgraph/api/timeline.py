"""One patient's chart over time, as a page or a table."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pandas as pd

from chartgraph.api import names
from chartgraph.api.corpus import choose_source
from chartgraph.api.paths import page_path
from chartgraph.api.runs import current_runs, require_study, warn_if_out_of_date
from chartgraph.cypher.graph import Graph
from chartgraph.extraction.sentences import sentence_around
from chartgraph.private_files import private_file
from chartgraph.statuses import STATUS_OF
from chartgraph.views.timeline.chart import Chart, Mention, Note
from chartgraph.views.timeline.page import render_page
from chartgraph.views.timeline.table import COLUMNS, table_rows


def timeline(
    graph: Graph,
    patient: str,
    study: str = "all",
    recipe: str = "default",
    source: str | None = None,
) -> pd.DataFrame:
    """A row for each note, mention and code of the patient, in order; undated ones come last."""
    chart = _pull_chart(graph, patient, study, recipe, source)
    return pd.DataFrame(table_rows(chart), columns=COLUMNS)


def write_timeline(
    graph: Graph,
    patient: str,
    output: str | Path,
    study: str = "all",
    recipe: str = "default",
    source: str | None = None,
) -> Path:
    """Write the patient's whole chart as one page, with the study's clusters and associations."""
    path = page_path(output, "timeline.html")
    page = render_page(_pull_chart(graph, patient, study, recipe, source))
    with private_file(path) as draft:
        draft.write_text(page, encoding="utf-8")
    return path


def _pull_chart(graph: Graph, typed: str, study: str, recipe: str, source: str | None) -> Chart:
    require_study(graph, study)
    patient = names.patient_id(graph, typed)
    source = source and choose_source(graph, source)
    notes = [_note(**row) for row in graph.read("timeline/notes", patient=patient, source=source)]
    associations = current_runs(graph, study, "associations", recipe)[:1]
    has_tone = any(note.tone is not None for note in notes)
    runs = associations + (current_runs(graph, study, "sentiment")[:1] if has_tone else [])
    warn_if_out_of_date(runs)
    concepts = graph.read(
        "timeline/concepts",
        ids=sorted({mention.concept_id for note in notes for mention in note.mentions}),
        run=associations[0]["id"] if associations else "",
    )
    return Chart(
        patient=graph.read("timeline/patient", patient=patient, study=study)[0],
        notes=notes,
        concepts={concept["id"]: concept for concept in concepts},
        codes=graph.read("timeline/codes", patient=patient),
        study=study,
        recipe=recipe,
        out_of_date={run["analysis"]: run["out_of_date"] for run in runs},
    )


def _note(edges: list[list[Any]], **properties: Any) -> Note:
    mentions = [mention for edge in edges for mention in _mentions(properties["text"], *edge)]
    mentions.sort(
        key=lambda mention: (mention.span or (-1, -1), mention.concept_id, mention.status)
    )
    return Note(**properties, mentions=mentions)


def _mentions(
    text: str | None,
    concept_id: str,
    relationship: str,
    source: str,
    grade: float | None,
    *lists: Any,
) -> Iterator[Mention]:
    """An edge's mentions. One from a survey or another tool may point into no text."""
    unplaced = Mention(concept_id, STATUS_OF[relationship], source, grade)
    uses = list(zip_longest(*(each or () for each in lists)))
    for start, end, cue, copied in uses:
        if text and start is not None and 0 <= start < end <= len(text):
            sentence = sentence_around(text, start, end)
            yield unplaced._replace(
                span=(start, end), sentence=sentence, cue=cue or "", copied=bool(copied)
            )
        else:
            yield unplaced
    if not uses:
        yield unplaced
