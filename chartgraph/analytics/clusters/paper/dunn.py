"""Try four clusterers over a range of k, and keep the highest Dunn index."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN, KMeans
from sklearn.mixture import GaussianMixture

from chartgraph.analytics.clusters.evidence import TINY

LINKAGES = ("ward", "single", "average", "weighted")


def dunn_index(distances: np.ndarray, labels: np.ndarray) -> float:
    """The least distance between clusters over the greatest within one."""
    same = labels[:, None] == labels
    return float(distances[~same].min() / max(distances[same].max(), TINY))


def best_clustering(vectors: np.ndarray, ks: range, seed: int) -> tuple[np.ndarray, pd.DataFrame]:
    """The winning labels, and the best index for each method and k. A tie goes to the first."""
    distances = squareform(pdist(vectors))
    candidates = [
        pair for pair in _candidates(vectors, distances, ks, seed) if pair[1].max() + 1 in ks
    ]
    scores = pd.DataFrame(
        [
            (method, labels.max() + 1, dunn_index(distances, labels))
            for method, labels in candidates
        ],
        columns=["method", "k", "dunn"],
    )
    best = scores.groupby(["method", "k"], sort=False, as_index=False)["dunn"].max()
    return candidates[int(scores["dunn"].argmax())][1], best


def _candidates(
    vectors: np.ndarray, distances: np.ndarray, ks: range, seed: int
) -> Iterator[tuple[str, np.ndarray]]:
    for method in LINKAGES:
        for labels in hierarchy.cut_tree(hierarchy.linkage(vectors, method), list(ks)).T:
            yield method, labels
    for k in ks:
        yield "k-means", KMeans(k, n_init=10, random_state=seed).fit_predict(vectors)
        # There are fewer symptoms than dimensions, so a full covariance cannot be estimated.
        mixture = GaussianMixture(k, covariance_type="diag", random_state=seed)
        yield "Gaussian mixture", np.unique(mixture.fit_predict(vectors), return_inverse=True)[1]
    # DBSCAN takes a radius instead of k. A lone point is a cluster, as with the other methods:
    # setting it aside as noise would raise the index for nothing.
    nearest = np.sort(distances, axis=1)[:, 1]
    for radius in np.quantile(nearest, np.linspace(0.1, 1, 10)) + TINY:
        yield "DBSCAN", DBSCAN(radius, min_samples=1, metric="precomputed").fit_predict(distances)
