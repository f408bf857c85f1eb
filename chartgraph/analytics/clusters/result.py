"""What either recipe finds, described for people: names, central symptoms and bridges."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from chartgraph.analytics.clusters.counts import Counts
from chartgraph.analytics.clusters.evidence import TINY
from chartgraph.analytics.statistics import SIGNIFICANCE

NAMED_MEMBERS = 3
NEIGHBOURS = 5
MIN_SIMILARITY = 0.5


@dataclass(frozen=True)
class Clustering:
    """Symptoms are in the order of `counts`, and `first` and `second` in `edges` are positions."""

    counts: Counts
    edges: pd.DataFrame
    embedding: np.ndarray
    labels: np.ndarray  # from 0, or -1 for no cluster
    details: dict[str, Any]
    member_stability: np.ndarray | None = None
    cluster_stability: np.ndarray | None = None


def describe_symptoms(found: Clustering) -> pd.DataFrame:
    """Centrality sums a symptom's correlations inside its cluster, and bridging those with other
    clusters that are beyond chance (strength and bridge strength, Jones and others 2021).
    """
    labels, edges = found.labels, found.edges
    first, second = labels[edges["first"]], labels[edges["second"]]
    placed = (first >= 0) & (second >= 0)

    def strength(chosen: np.ndarray | pd.Series) -> np.ndarray:
        weights = edges["correlation"].clip(lower=0) * chosen
        return np.add(
            *(np.bincount(edges[end], weights, len(labels)) for end in ("first", "second"))
        )

    symptoms = found.counts.symptoms.assign(
        cluster=labels + 1,
        stability=np.nan if found.member_stability is None else found.member_stability,
        centrality=strength(placed & (first == second)),
        bridging=strength(placed & (first != second) & (edges["q"] < SIGNIFICANCE)),
    )
    symptoms.loc[labels < 0, ["stability", "centrality", "bridging"]] = np.nan
    # As is usual, the top fifth by bridge strength are named as bridges.
    top = symptoms["bridging"].rank(pct=True) > 0.8
    return symptoms.assign(bridge=top & (symptoms["bridging"] > 0))


def describe_clusters(found: Clustering, symptoms: pd.DataFrame) -> pd.DataFrame:
    """A cluster is named after members that are both central and common."""
    members = symptoms[symptoms["cluster"] > 0]
    prominence = members["centrality"] * np.sqrt(members["patients"])
    members = members.iloc[np.lexsort((-members["patients"], -prominence))]
    names = members.groupby("cluster")["name"].agg(lambda names: ", ".join(names[:NAMED_MEMBERS]))
    stability = np.nan if found.cluster_stability is None else found.cluster_stability
    return pd.DataFrame({"number": names.index, "name": names.to_numpy(), "stability": stability})


def similar_pairs(found: Clustering) -> pd.DataFrame:
    """Each clustered symptom's nearest others; the vector of any other symptom is mostly noise."""
    placed = found.labels >= 0
    vectors = found.embedding / (np.linalg.norm(found.embedding, axis=1, keepdims=True) + TINY)
    cosines = vectors @ vectors.T * np.outer(placed, placed) * found.counts.pairable
    near = (-cosines).argsort(axis=1).argsort(axis=1) < NEIGHBOURS
    first, second = np.nonzero(np.triu(near | near.T) & (cosines >= MIN_SIMILARITY))
    return pd.DataFrame({"first": first, "second": second, "score": cosines[first, second]})
