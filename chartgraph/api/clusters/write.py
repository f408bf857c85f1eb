"""Write a clustering to the graph."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from chartgraph.analytics.clusters.result import (
    Clustering,
    describe_clusters,
    describe_symptoms,
    similar_pairs,
)
from chartgraph.api.frames import records
from chartgraph.api.runs import Run
from chartgraph.messages import log

MAX_EDGES = 50_000
_MEMBER_PROPERTIES = ["stability", "centrality", "bridging", "bridge"]


def write_clustering(run: Run, found: Clustering, patients: np.ndarray, source: str) -> None:
    """`patients` is how many have each cluster."""
    symptoms = describe_symptoms(found)
    ids = symptoms["id"].to_numpy()
    sampled = run.graph.stream("clusters/wordings", study=run.study, source=source, ids=list(ids))
    wordings = dict(sampled) | found.details.pop("merged", {})
    rows = symptoms[["id", "notes", "patients"]].assign(
        embedding=found.embedding.tolist(), wordings=[wordings[id_] for id_ in ids]
    )
    run.write("clusters/write_symptoms", rows.to_dict("records"))
    if len(found.edges) > MAX_EDGES:
        log.info(f"Of {len(found.edges):,} pairs, the {MAX_EDGES:,} with the lowest q are kept.")
    edges = found.edges.sort_values(["q", "patients"], ascending=[True, False]).head(MAX_EDGES)
    run.write("clusters/write_edges", _pairs(edges.assign(unit=found.details["unit"]), ids))
    run.write("clusters/write_similar", _pairs(similar_pairs(found), ids))
    clusters = describe_clusters(found, symptoms).assign(patients=patients)
    run.write(
        "clusters/write_clusters",
        [
            {"properties": cluster, "members": _members(symptoms, cluster["number"])}
            for cluster in records(clusters)
        ],
    )


def _members(symptoms: pd.DataFrame, number: int) -> list[dict[str, Any]]:
    members = symptoms[symptoms["cluster"] == number]
    return [
        {"id": id_, "properties": properties}
        for id_, properties in zip(members["id"], records(members[_MEMBER_PROPERTIES]), strict=True)
    ]


def _pairs(pairs: pd.DataFrame, ids: np.ndarray) -> Iterator[dict[str, Any]]:
    for row in records(pairs):
        yield {"first": ids[row.pop("first")], "second": ids[row.pop("second")], "properties": row}
