"""The tables and figures of a finished `analyze associations`, read from the graph."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from chartgraph.api.runs import current_runs, require_study, warn_if_out_of_date
from chartgraph.commands import command_for
from chartgraph.cypher.graph import Graph
from chartgraph.errors import NotEnoughDataError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_EDGE_TYPES = {
    "kind": "str", "concept": "str", "symptom": "str", "score": float, "low": float, "high": float,
    "patients": int, "q": float, "supported": "boolean", "before": "Int64", "after": "Int64",
    "order": "string",
}  # fmt: skip


def associations_tables(
    graph: Graph, study: str = "all", recipe: str = "default", top: int | None = None
) -> dict[str, pd.DataFrame]:
    """With `top`, only that many symptoms for each concept, and none that scores zero or less."""
    run = finished_run(graph, study, "associations", recipe)["id"]
    return {
        "associations": read_edges(graph, run, top),
        "similar_concepts": graph.frame("associations/similar", run=run),
        "concept_clusters": graph.frame("associations/clusters", run=run),
        "top_diagnoses": graph.frame("associations/top_diagnoses", study=study),
        "notes_per_patient": graph.frame("associations/notes_per_patient", study=study),
    }


def associations_figures(
    graph: Graph, study: str = "all", recipe: str = "default"
) -> dict[str, "Figure"]:
    from chartgraph.views import association_figures as draw
    from chartgraph.views.figure import mark_out_of_date

    tables = associations_tables(graph, study, recipe, top=draw.SYMPTOMS_A_CONCEPT)
    figures = draw.association_figures(tables, recipe)
    if current_runs(graph, study, "associations", recipe)[0]["out_of_date"]:
        for figure in figures.values():
            mark_out_of_date(figure)
    return figures


def read_edges(graph: Graph, run: str, top: int | None) -> pd.DataFrame:
    rows = map(tuple, graph.stream("associations/edges", 10_000, run=run, top=top))
    edges = pd.DataFrame(rows, columns=list(_EDGE_TYPES)).astype(_EDGE_TYPES)
    order = ["supported", "score", "concept", "symptom"]
    return edges.sort_values(order, ascending=[False, False, True, True], ignore_index=True)


def finished_run(graph: Graph, study: str, analysis: str, recipe: str) -> dict[str, Any]:
    require_study(graph, study)
    runs = current_runs(graph, study, analysis, recipe)
    if not runs:
        raise NotEnoughDataError(
            f"Study {study} has no {analysis} result by the {recipe} recipe. "
            f"Run `{command_for(analysis, study, recipe)}` first."
        )
    warn_if_out_of_date(runs)
    return runs[0]
