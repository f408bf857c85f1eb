"""From evidence to clusters: weigh the ways of counting, test for structure, divide, resample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chartgraph.analytics.clusters.baseline import leaning, level_out, same_cluster, standard_error
from chartgraph.analytics.clusters.evidence import TINY, Evidence
from chartgraph.analytics.clusters.partition import Noise, partition
from chartgraph.analytics.clusters.stability import by_size
from chartgraph.analytics.clusters.structure import Agreement, agreement_p, scaled_folds, triangle_p
from chartgraph.analytics.statistics import two_sided_p

STRUCTURE_ALPHA = 0.045


@dataclass(frozen=True)
class Network:
    folds: np.ndarray  # their sum is each pair's standard score
    noise: Noise

    @property
    def z(self) -> np.ndarray:
        return self.folds.sum(axis=0, dtype=float)


def combine(levels: Sequence[Evidence], weights: np.ndarray, linked: np.ndarray | None) -> Network:
    """Comparisons across and within patients are independent, so their scores add."""
    folds = np.zeros_like(levels[0].excess)
    reach = np.zeros(folds.shape[1:])
    for evidence, weight in zip(levels, weights, strict=True):
        scale = weight / standard_error(evidence)
        folds += level_out(evidence, linked).excess * scale.astype(np.float32)
        reach += evidence.variance * scale
    deviations = (folds - folds.mean(axis=0)).reshape(-1, folds.shape[1])
    covariance = (deviations.T @ deviations).astype(float)
    deviation = np.sqrt(np.diag(covariance)) + TINY
    correlation = np.maximum(covariance / np.outer(deviation, deviation), 0)
    np.fill_diagonal(correlation, 1)
    return Network(folds, Noise(correlation, reach.mean(axis=1) + TINY))


def structure_p(
    levels: Sequence[Evidence],
    weights: np.ndarray,
    tried: Sequence[Agreement],
    rng: np.random.Generator,
) -> float:
    """Three tests share the error rate: for triangles, for any network, and for a lone pair."""
    folds = sum(
        np.float32(weight) * scaled_folds(level_out(evidence))
        for evidence, weight in zip(levels, weights, strict=True)
    )
    z = combine(levels, weights, None).z
    pair_p = two_sided_p(max(z.max(), 0)) / 2 * len(z) * (len(z) - 1) / 2
    shared = triangle_p(np.asarray(folds), rng) / 0.4, agreement_p(tried, rng) / 0.4, pair_p / 0.2
    return float(min(*shared, 1))


def divide(levels: Sequence[Evidence], weights: np.ndarray) -> tuple[Network, np.ndarray]:
    """The level of chance depends on the clusters, and they on it, so take turns.

    With totals fixed, one cluster among unrelated symptoms looks the same as its complement.
    The first guess therefore takes back how each symptom leans on the total.
    """
    network = combine(levels, weights, None)
    leanings = sum(
        weight * leaning(evidence) / standard_error(evidence)
        for evidence, weight in zip(levels, weights, strict=True)
    )
    labels = by_size(partition(network.z + leanings, network.noise))
    for _ in range(3):
        network = combine(levels, weights, same_cluster(labels))
        previous, labels = labels, by_size(partition(network.z, network.noise))
        if np.array_equal(previous, labels):
            break
    return network, labels
