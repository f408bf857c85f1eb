"""Embeddings of diseases and symptoms, the pairs that are alike, and clusters of diseases.

Two concepts are alike when they keep the same company: each is described by how far beyond chance
it shares a spell of a chart with every other (pointwise mutual information), in few dimensions.
"""

from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse, special
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from chartgraph.analytics.associations.days import Days, ones, summing
from chartgraph.analytics.associations.evidence import Evidence
from chartgraph.analytics.concepts import related
from chartgraph.analytics.corpus import Corpus
from chartgraph.analytics.statistics import SIGNIFICANCE, corrected_q

DIMENSIONS = 64
NEIGHBOURS = 10
MIN_COSINE = 0.3
REDRAWS = 10


class Likeness(NamedTuple):
    """Concepts are positions in the corpus.

    embeddings: concept, patients, embedding
    similar:    source, target, score; once a pair
    members:    kind, number, concept, stability; clusters are numbered from 1, largest first
    """

    embeddings: pd.DataFrame
    similar: pd.DataFrame
    members: pd.DataFrame


def find_likeness(corpus: Corpus, evidence: Evidence, days: Days, seed: int) -> Likeness:
    features = evidence.having("symptom", "disease")
    concept = evidence.features["concept"].to_numpy()[features]
    is_disease = evidence.features["role"].to_numpy()[features] == "disease"
    kin = related(corpus.concepts, concept, concept)
    patients = evidence.features["patients"].to_numpy()[features]
    observed, expected = _company(days, features)
    observed[kin] = 0

    # A concept that goes with nothing beyond chance has a vector of noise, and is like nothing.
    anchored = _beyond_chance(observed, expected, kin).any(axis=1)
    comparable = np.outer(anchored, anchored) & (is_disease[:, None] == is_disease) & ~kin
    root = np.sqrt(observed)
    vectors = _embed(root, expected, seed)
    similar = _nearest(vectors, comparable)

    random = np.random.default_rng(seed)
    clusters = _communities(similar, is_disease, seed)
    between_diseases = comparable & is_disease
    redrawn = [
        _communities(
            _nearest(_embed(_redraw(root, random), expected, seed), between_diseases),
            is_disease,
            seed,
        )
        for _ in range(REDRAWS if clusters else 0)
    ]
    members = _members(clusters, redrawn)
    embeddings = pd.DataFrame({"concept": concept, "patients": patients, "embedding": [*vectors]})
    return Likeness(
        embeddings[vectors.any(axis=1)],
        similar.assign(source=concept[similar["source"]], target=concept[similar["target"]]),
        members.assign(kind="disease", concept=concept[members["concept"]]),
    )


def _company(days: Days, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Spells that hold each pair, and as many as chance would give.

    A spell is no longer than the window. Counts are scaled to vary as independent events do.
    """
    chart_start = days.time[np.searchsorted(days.patient, days.patient)]
    period = (days.time - chart_start) // (days.window + 1)
    new = (np.diff(period, prepend=-1) != 0) | (np.diff(days.patient, prepend=-1) != 0)
    spell_of = new.cumsum() - 1
    spells = ones(summing(spell_of[days.day_of_event], new.sum()) @ days.events[:, features])
    patient = days.patient[new]
    weight = (1 / np.bincount(patient)[patient]).astype(np.float32)
    weighted = sparse.diags_array(weight, format="csr") @ spells

    # Chance is reckoned among spells that name about as many concepts.
    band = np.unique(np.round(3 * np.log1p(spells.sum(axis=1))), return_inverse=True)[1]
    totals = (summing(band) @ weighted).toarray()
    expected = totals.T / np.bincount(band, weight).astype(np.float32) @ totals

    # A lasting disease fills a chart and is one event; a passing one is a small part of a chart.
    parts = summing(patient) @ weighted
    part = (parts.power(2).sum(axis=0) + 1) / (parts.sum(axis=0) + 1)
    event = np.maximum.outer(part, part)
    return (spells.T @ weighted).toarray() / event, expected / event


def _beyond_chance(observed: np.ndarray, expected: np.ndarray, kin: np.ndarray) -> np.ndarray:
    tried = np.triu(~kin)
    seen, usual = observed[tried], expected[tried]
    p = np.ones(len(seen))
    more = seen > usual
    p[more] = special.gammainc(seen[more], usual[more])  # the Poisson tail
    found = np.zeros_like(tried)
    found[tried] = corrected_q(p) < SIGNIFICANCE
    return found | found.T


def _embed(root: np.ndarray, expected: np.ndarray, seed: int) -> np.ndarray:
    """Unit vectors from the square roots of counts, whose standard error is always near a half."""
    at_least = np.maximum(root - 0.5, 0) ** 2
    information = np.log(np.maximum((at_least + 0.5) / (expected + 0.5), 1))
    # A concept is its own closest company, so that two which go together are alike.
    np.fill_diagonal(information, information.max(axis=1))
    left, strength, _ = randomized_svd(
        sparse.csr_array(information), min(DIMENSIONS, len(root)), n_iter=3, random_state=seed
    )
    return normalize(left * strength * information.any(axis=1)[:, None])


def _redraw(root: np.ndarray, random: np.random.Generator) -> np.ndarray:
    noise = np.triu(random.standard_normal(root.shape, np.float32)) / 2
    return root + (noise + noise.T) * (root > 0)


def _nearest(vectors: np.ndarray, comparable: np.ndarray) -> pd.DataFrame:
    cosine = np.where(comparable, vectors @ vectors.T, 0)
    least = np.sort(cosine, axis=1)[:, -min(NEIGHBOURS, len(cosine))]
    near = cosine >= np.maximum(least, MIN_COSINE)[:, None]
    source, target = np.nonzero(np.triu(near | near.T))
    score = np.minimum(cosine[source, target], 1).astype(float)
    return pd.DataFrame({"source": source, "target": target, "score": score})


def _communities(similar: pd.DataFrame, is_disease: np.ndarray, seed: int) -> list[set[int]]:
    graph = nx.Graph()
    links = similar[is_disease[similar["source"]]]
    graph.add_weighted_edges_from(links.itertuples(index=False))
    found = nx.community.louvain_communities(graph, seed=seed) if len(links) else []
    return sorted((group for group in found if len(group) > 1), key=lambda g: (-len(g), min(g)))


def _members(clusters: list[set[int]], redrawn: list[list[set[int]]]) -> pd.DataFrame:
    """A member's stability is the mean Jaccard index of its fellows here and in each redraw."""
    homes = [{member: group for group in draw for member in group} for draw in redrawn]

    def kept(member: int, cluster: set[int], home: dict[int, set[int]]) -> float:
        again = home.get(member, {member})
        return (len(cluster & again) - 1) / (len(cluster | again) - 1)

    rows = [
        (number, member, np.mean([kept(member, cluster, home) for home in homes]))
        for number, cluster in enumerate(clusters, 1)
        for member in sorted(cluster)
    ]
    return pd.DataFrame(rows, columns=["number", "concept", "stability"]).astype({"concept": int})
