"""The tables and figures of a study's clusters, read from the graph alone."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from chartgraph.analytics.clusters.profiles import CONTRAST_COLUMNS, PROFILE_COLUMNS
from chartgraph.api.association_results import finished_run
from chartgraph.cypher.graph import Graph

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def clusters_tables(
    graph: Graph, study: str = "all", recipe: str = "default"
) -> dict[str, pd.DataFrame]:
    """clusters, symptoms, edges, patients, note_types and k; for the paper also contrasts."""
    tables = _tables(graph, finished_run(graph, study, "clusters", recipe))
    del tables["symptoms"]["embedding"]
    return tables


def clusters_figures(
    graph: Graph, study: str = "all", recipe: str = "default"
) -> dict[str, "Figure"]:
    """Those that the result allows: with no clusters there is no stability to draw."""
    from chartgraph.views.clusters import cluster_figures
    from chartgraph.views.figure import mark_out_of_date

    run = finished_run(graph, study, "clusters", recipe)
    figures = cluster_figures(_tables(graph, run), run["seed"], by_counts=recipe == "paper")
    if run["out_of_date"]:
        for figure in figures.values():
            mark_out_of_date(figure)
    return figures


def _tables(graph: Graph, run: dict[str, Any]) -> dict[str, pd.DataFrame]:
    tables = {
        name: graph.frame(f"clusters/{name}", run=run["id"])
        for name in ("clusters", "symptoms", "edges")
    }
    tables["symptoms"] = tables["symptoms"].astype({"cluster": "Int64"})
    details = run["details"]
    tables["patients"] = pd.DataFrame(details["profiles"], columns=PROFILE_COLUMNS)
    tables["note_types"] = pd.DataFrame(details["note_types"])
    if run["recipe"] == "paper":
        tables["contrasts"] = pd.DataFrame(details["contrasts"], columns=CONTRAST_COLUMNS)
        tables["k"] = pd.DataFrame(details["dunn"])
    else:
        times = details["resampled_k"]
        tables["k"] = pd.DataFrame({"k": np.arange(len(times)), "resamples": times})
    return tables
