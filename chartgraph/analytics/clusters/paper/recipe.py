"""From mentions to clusters as the paper does it: raw counts, node2vec and the Dunn index."""

from dataclasses import replace
from typing import Any

import numpy as np

from chartgraph.analytics.clusters.counts import Counts, count_symptoms, together
from chartgraph.analytics.clusters.edges import crude_edges
from chartgraph.analytics.clusters.paper.dunn import best_clustering
from chartgraph.analytics.clusters.paper.grouping import encode, group_symptoms
from chartgraph.analytics.clusters.paper.training import train
from chartgraph.analytics.clusters.paper.walks import WALKERS
from chartgraph.analytics.clusters.result import Clustering
from chartgraph.analytics.clusters.settings import PaperSettings
from chartgraph.analytics.clusters.stability import by_size
from chartgraph.analytics.clusters.survey import is_survey
from chartgraph.analytics.corpus import Corpus
from chartgraph.errors import NotEnoughDataError


def paper_clusters(corpus: Corpus, settings: PaperSettings, seed: int) -> Clustering:
    counts = _count(corpus, settings)
    details: dict[str, Any] = {"unit": "note"}
    if settings.grouping == "encoder" and not is_survey(corpus) and len(counts.symptoms) > 1:
        vectors = encode(counts.symptoms["name"].tolist(), settings.encoder)
        counts, details["merged"] = group_symptoms(counts, vectors, settings.group_distance)
    weights = together(counts.held) * counts.pairable
    weights = weights * (weights >= settings.min_edge)
    linked = np.flatnonzero(weights.any(axis=1))
    ks = range(settings.min_k, min(settings.max_k + 1, len(linked)))
    if not ks:
        raise NotEnoughDataError(
            f"No number of clusters from {settings.min_k} to {settings.max_k} fits the "
            f"{len(linked)} symptoms that share {settings.min_edge} or more notes with another. "
            "Load more notes, or change min_edge, min_k or max_k with --set."
        )
    walks = WALKERS[settings.walker](weights[np.ix_(linked, linked)], settings, seed)
    embedding = np.zeros((len(weights), settings.dimensions))
    embedding[linked] = train(walks, settings, seed)
    labels = np.full(len(weights), -1)
    labels[linked], scores = best_clustering(embedding[linked], ks, seed)
    details |= {
        "dunn": scores.to_dict("records"),
        "method": scores["method"][scores["dunn"].argmax()],
    }
    edges = crude_edges(counts)
    edges = edges[edges["notes"] >= settings.min_edge]
    return Clustering(counts, edges, embedding, by_size(labels), details)


def _count(corpus: Corpus, settings: PaperSettings) -> Counts:
    """Every mention that is not negated counts, and a symptom may pair with its ancestor."""
    kept = corpus.mentions[corpus.mentions["status"] != "absent"].assign(status="present")
    kept = kept[kept.groupby("concept")["note"].transform("nunique") >= settings.min_notes]
    counts = count_symptoms(replace(corpus, mentions=kept), 1, settings.max_symptoms)
    return replace(counts, pairable=~np.eye(len(counts.symptoms), dtype=bool))
