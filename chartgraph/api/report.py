"""Write the page on a study that can be sent to a co-author."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from chartgraph.api.association_results import associations_tables
from chartgraph.api.attributes import loaded_attributes, patient_attributes
from chartgraph.api.clusters import clusters_tables
from chartgraph.api.paths import page_path
from chartgraph.api.review import review_tables
from chartgraph.api.runs import current_runs, warn_if_out_of_date
from chartgraph.api.sentiment import sentiment_tables
from chartgraph.api.study import selection_record, stored_studies
from chartgraph.cypher.graph import Graph
from chartgraph.messages import log
from chartgraph.private_files import private_file
from chartgraph.views.report import Findings, render_report
from chartgraph.views.report.associations import SYMPTOMS_A_CONCEPT

_TABLES: dict[str, Callable[[Graph, str, str], dict[str, pd.DataFrame]]] = {
    "clusters": clusters_tables,
    "associations": partial(associations_tables, top=SYMPTOMS_A_CONCEPT),
    "sentiment": sentiment_tables,
    "review": lambda graph, study, _: review_tables(graph, study),
}


def write_report(
    graph: Graph, output: Path | str, study: str = "all", recipe: str = "default"
) -> Path:
    """The page shows the results that the study has. It holds no note text and no patient id."""
    path = page_path(output, "report.html")
    findings = _findings(graph, study, recipe)
    page = render_report(findings)
    with private_file(path) as draft:
        draft.write_text(page, encoding="utf-8")
    if not findings.runs:
        log.warning(
            f"The study {study} has no results by the {recipe} recipe, so the report holds only "
            "its cohort. Run `chartgraph analyze` first, with the same --study and --recipe."
        )
    return path


def _findings(graph: Graph, study: str, recipe: str) -> Findings:
    steps, _ = selection_record(graph, study)
    # Similar patients are pairs of ids, which have no place here; a review has no recipe.
    runs = [
        run
        for run in current_runs(graph, study)
        if run["analysis"] == "review"
        or (run["recipe"] == recipe and run["analysis"] != "patients")
    ]
    done = {run["analysis"] for run in runs}
    warn_if_out_of_date(run for run in runs if run["analysis"] == "sentiment")
    attributes = patient_attributes(graph, study)
    if study == "all":
        attributes = attributes[loaded_attributes(graph)[1] > 0]
    return Findings(
        study=study,
        recipe=recipe,
        steps=steps,
        definition=stored_studies(graph)[study],
        attributes=attributes,
        runs=runs[::-1],
        tables={name: read(graph, study, recipe) for name, read in _TABLES.items() if name in done},
        synthetic=bool(graph.marker().get("demo")),
    )
