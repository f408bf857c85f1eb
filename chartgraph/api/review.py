"""Check the extraction on the user's own notes: draw a sheet to be marked, and score it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from chartgraph.analytics.review import COLUMNS, draw_mentions, score_marks
from chartgraph.api.attributes import require_finished_study
from chartgraph.api.frames import joined, lists
from chartgraph.api.review_marks import Marks, Sample, read_marks
from chartgraph.api.review_rows import mention_row, note_from, passage_rows
from chartgraph.api.runs import current_runs, recorded_run
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError, NotEnoughDataError
from chartgraph.extraction.vocabulary.model import TYPES
from chartgraph.messages import log
from chartgraph.statuses import OWN_SOURCE, RELATIONSHIP_OF
from chartgraph.views.review_sheet import SUFFIXES, write_sheet


def sample_review(
    graph: Graph,
    output: Path | str,
    *,
    mentions: int = 300,
    notes: int = 20,
    types: Sequence[str] = TYPES,
    study: str = "all",
    seed: int = 0,
) -> pd.DataFrame:
    """Write a sheet of mentions and of whole notes to be marked, and return its rows."""
    output = Path(output)
    _check_output(output)
    require_finished_study(graph, study)
    wanted = {"source": OWN_SOURCE, "types": list(types)}
    relationships = list(RELATIONSHIP_OF.values())
    charts = list(graph.stream("review/counts", study=study, relationships=relationships, **wanted))
    listed = np.array(joined(charts, 0), dtype=object)
    if not listed.size:
        raise NotEnoughDataError(f"Study {study} has no note with text. Load some notes first.")
    order = listed.argsort()
    listed, counts = listed[order], np.array(joined(charts, 1))[order]
    mention_rng, note_rng = np.random.default_rng(seed).spawn(2)
    drawn = draw_mentions(counts, mentions, mention_rng)
    whole = note_rng.choice(len(listed), min(notes, len(listed)), replace=False).tolist()

    ids = sorted({listed[place] for place in [*whole, *(place for place, _, _ in drawn)]})
    read = {row["id"]: note_from(row) for row in graph.read("review/notes", ids=ids, **wanted)}
    statuses, totals = list(RELATIONSHIP_OF), counts.sum(axis=0).tolist()
    rows = []
    for place, status, number in drawn:
        note = read[listed[place]]
        alike = [mention for mention in note.mentions if mention.status == statuses[status]]
        rows.append(mention_row(note, alike[number], totals[status]))
    sample = Sample(study, seed, " or ".join(types), graph.marker()["vocabulary"])
    for place in whole:
        rows += passage_rows(read[listed[place]], sample.types)
    if not rows:
        raise NotEnoughDataError("There is nothing to mark. Raise --mentions or --notes.")
    write_sheet(output, [row | {"sample": str(sample)} for row in rows])
    log.info(
        f"Wrote {len(drawn)} mentions and {len(whole)} notes to {output}, which holds note text. "
        "Under correct, write yes, no or the right status; under missed and wrong, a number. "
        f"Then run: chartgraph review score {output}"
    )
    return pd.DataFrame(rows)


def _check_output(output: Path) -> None:
    if output.suffix.lower() not in SUFFIXES:
        raise ChartgraphError(f"The sheet's name must end in {' or '.join(SUFFIXES)}.")
    if not output.exists():
        return
    refusal = ChartgraphError(f"{output} exists, and may hold marks. Choose another --output.")
    try:
        marks = read_marks(output)
    except ChartgraphError:
        raise refusal from None
    if len(marks.mentions) or len(marks.passages):
        raise refusal


def score_review(graph: Graph, sheets: Sequence[Path | str]) -> pd.DataFrame:
    """Precision by status, recall and the markers' agreement, from one sheet a marker.

    The table is stored as the study's `review` run, for the report.
    """
    marks = _read_sheets([Path(sheet) for sheet in sheets])
    table = score_marks(
        {marker: each.mentions for marker, each in marks.items()},
        {marker: each.passages for marker, each in marks.items()},
    )
    sample = next(iter(marks.values())).sample
    studies = [row["name"] for row in graph.read("runs/studies")]
    if sample.study not in studies or graph.marker().get("vocabulary") != sample.rules:
        log.warning(
            "The sheet was drawn from another study, vocabulary or release than this graph has, "
            "so the score is not stored."
        )
        return table
    settings = {"types": sample.types, "markers": len(marks), "vocabulary": sample.rules}
    with recorded_run(graph, "review", sample.study, seed=sample.seed, settings=settings) as run:
        run.details["scores"] = lists(table)
    return table


def _read_sheets(paths: Sequence[Path]) -> dict[str, Marks]:
    if not paths or len({path.resolve() for path in paths}) < len(paths):
        raise ChartgraphError("Name each marker's sheet once.")
    stems = [path.stem for path in paths]
    marks = {}
    for number, path in enumerate(paths, 1):
        each = read_marks(path)
        if each.mentions.empty and each.passages.empty:
            raise ChartgraphError(f"{path.name} has no marks. Fill in correct and missed first.")
        if each.unmarked:
            log.warning(f"{path.name}: {each.unmarked} rows are not marked, and are left out.")
        marks[path.stem if stems.count(path.stem) == 1 else f"marker {number}"] = each
    if len({each.sample for each in marks.values()}) > 1:
        raise ChartgraphError("These sheets are of different samples. Score each on its own.")
    return marks


def review_tables(graph: Graph, study: str = "all") -> dict[str, pd.DataFrame]:
    """The study's stored score, or nothing if no sheet has been scored."""
    runs = current_runs(graph, study, "review")
    return {"review": pd.DataFrame(runs[0]["details"]["scores"], columns=COLUMNS)} if runs else {}
