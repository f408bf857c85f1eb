"""The figures of a clustering, drawn from its tables."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from chartgraph.views.clusters import charts, maps
from chartgraph.views.figure import journal_style


def cluster_figures(
    tables: Mapping[str, pd.DataFrame], seed: int, by_counts: bool
) -> dict[str, Figure]:
    """With `by_counts`, the network's lines are the paper's raw counts."""
    symptoms, clusters = tables["symptoms"], tables["clusters"]
    with journal_style():
        figures = {
            "symptom_network": maps.network(symptoms, tables["edges"], clusters, seed, by_counts),
            "note_types": charts.note_types(tables["note_types"]),
        }
        if clusters.empty:
            return figures
        figures["symptom_map"] = maps.embedding_map(symptoms, clusters, seed)
        figures["choice_of_k"] = charts.choice_of_k(tables["k"], len(clusters))
        if clusters["stability"].notna().any():
            figures["cluster_stability"] = charts.stability(symptoms, clusters)
        if tables["patients"]["attribute"].notna().any():
            figures["patient_attributes"] = charts.attributes(tables["patients"])
    return figures
