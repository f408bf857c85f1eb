"""The published recipe's maps of a group's words, and the complexity of its language."""

from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score

CLUSTER_COUNTS = range(2, 26)
CENTRAL_WORDS = 10
# The silhouette compares every pair of points, so above this many it is taken on a sample.
SILHOUETTE_POINTS = 3000


def describe_language(vectors: KeyedVectors, listable: set[str], seed: int) -> dict[str, Any]:
    """Complexity, central words (from among `listable`), and the points of both maps."""
    pca = PCA(2, random_state=seed)
    flat = pca.fit_transform(vectors.vectors)
    perplexity = min(30, (len(vectors) - 1) / 3)
    points = TSNE(2, perplexity=perplexity, random_state=seed).fit_transform(vectors.vectors)
    best = best_clustering(points, seed)
    inward = np.argsort(np.linalg.norm(points - points.mean(axis=0), axis=1))
    words = [vectors.index_to_key[place] for place in inward]
    return {
        "complexity": int(best.n_clusters),
        "central_words": [word for word in words if word in listable][:CENTRAL_WORDS],
        "explained": pca.explained_variance_ratio_.tolist(),
        "pca_x": flat[:, 0].tolist(),
        "pca_y": flat[:, 1].tolist(),
        "tsne_x": points[:, 0].tolist(),
        "tsne_y": points[:, 1].tolist(),
        "tsne_cluster": (best.labels_ + 1).tolist(),
    }


def best_clustering(points: np.ndarray, seed: int) -> KMeans:
    def silhouette(model: KMeans) -> float:
        sample = {"sample_size": SILHOUETTE_POINTS, "random_state": seed}
        return float(silhouette_score(points, model.labels_, **sample))

    fits = (KMeans(count, n_init=3, random_state=seed).fit(points) for count in CLUSTER_COUNTS)
    return max(fits, key=silhouette)
