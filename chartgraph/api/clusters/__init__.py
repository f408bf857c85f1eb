"""Symptom clusters: find them, compare two studies, and read the results back."""

from chartgraph.api.clusters.analyze import analyze_clusters
from chartgraph.api.clusters.compare import compare_studies
from chartgraph.api.clusters.results import clusters_figures, clusters_tables

__all__ = ["analyze_clusters", "clusters_figures", "clusters_tables", "compare_studies"]
