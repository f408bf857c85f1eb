"""How well clusters survive resampling the patients."""

import numpy as np

from chartgraph.analytics.clusters.partition import Noise, membership, partition

MIN_STABILITY = 0.5


def resample(folds: np.ndarray, noise: Noise, times: int, rng: np.random.Generator) -> np.ndarray:
    """Draw folds of patients with replacement and cluster afresh. One row of labels a draw."""
    draws = rng.multinomial(len(folds), np.full(len(folds), 1 / len(folds)), times)
    return np.array(
        [partition(np.tensordot(draw, folds, axes=1), noise) for draw in draws.astype(np.float32)]
    )


def stabilities(labels: np.ndarray, resampled: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each symptom and for each cluster, from 0 to 1.

    In each draw a cluster's counterpart is the one that overlaps it most. The cluster scores
    their mean Jaccard index (Hennig 2007). A member scores the share of draws that put it in
    that counterpart, or in a splinter that overlaps its cluster more than any other.
    """
    members = membership(labels)
    if not members.size:
        return np.zeros(len(labels)), np.zeros(0)
    stayed, overlap = np.zeros(len(labels)), np.zeros(members.shape[1])
    for draw in resampled[resampled.max(axis=1) >= 0]:
        others = membership(draw)
        shared = members.T @ others
        jaccard = shared / (members.sum(axis=0)[:, None] + others.sum(axis=0) - shared)
        jaccard[shared < 2] = 0
        overlap += jaccard.max(axis=1)
        best = (jaccard == jaccard.max(axis=1, keepdims=True)) | (jaccard == jaccard.max(axis=0))
        stayed += ((members @ (best & (jaccard > 0))) * others).sum(axis=1)
    return stayed / len(resampled), overlap / len(resampled)


def stable_part(
    labels: np.ndarray, resampled: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Leave out the members that most draws place elsewhere, and any symptom then left alone.

    Gives the new labels and the stabilities, which stay those of the clusters as first found.
    """
    of_members, of_clusters = stabilities(labels, resampled)
    kept = np.where(of_members < MIN_STABILITY, -1, labels)
    kept = by_size(np.where((kept[:, None] == kept).sum(axis=1) > 1, kept, -1))
    former = [labels[kept == number][0] for number in range(kept.max() + 1)]
    return kept, of_members, of_clusters[former]


def by_size(labels: np.ndarray) -> np.ndarray:
    """Number the clusters from the largest down, without gaps."""
    sizes = np.bincount(labels[labels >= 0])
    number = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.append(number, -1)[labels]
