"""Divide a matrix of standard scores into clusters, choosing their number.

A cluster is one hidden cause: the score of two members is the product of their loadings, so
that rare and common symptoms can share it. Labels count from 0, and -1 is no cluster.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, special
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from chartgraph.analytics.clusters.evidence import TINY

STRAY_RATE = 0.25  # the chance that an unrelated symptom passes for a member, before resampling
MIN_SHARE = 0.2  # of its cluster's strength of association, that a member must have
OVERLAP = 0.15  # two groups are one if that loses less than this share of what links them
SLACK = 10  # and this much more, a sum of squared scores, may be lost to noise
CHANCE_CLUSTERS = 0.1  # how many groups as good as a cluster chance may be expected to give
MIN_FIT = 9  # three standard errors, squared
_MANY_CLUSTERS = 30


@dataclass(frozen=True)
class Noise:
    """What the scores are like by chance. It is the same in every resample."""

    correlation: np.ndarray  # between the columns of scores
    precision: np.ndarray  # for each symptom: the score that a fixed association would get


def partition(z: np.ndarray, noise: Noise) -> np.ndarray:
    """Start from many small groups, settle them, split any that has two causes, settle again."""
    groups = _first_groups(z)
    z = z.astype(float)  # once, or every product would convert it
    loadings = _settle(z, groups, noise)
    for _ in range(3):
        parts = [_split(z, cluster, noise) for cluster in loadings.T]
        if all(part.shape[1] == 1 for part in parts):
            break
        loadings = _settle(z, np.hstack(parts), noise)
    return labels_of(loadings)


def _settle(z: np.ndarray, loadings: np.ndarray, noise: Noise) -> np.ndarray:
    """Move symptoms, merge groups and drop those that chance explains, until nothing changes."""
    loadings = refine(z, loadings, noise)
    for _ in range(len(z)):
        fewer = _merge(z, loadings)
        if fewer.shape == loadings.shape:
            fewer = loadings[:, _beyond_chance(z, loadings)]
        if fewer.shape == loadings.shape:
            break
        loadings = refine(z, fewer, noise)
    return loadings


def _split(z: np.ndarray, cluster: np.ndarray, noise: Noise) -> np.ndarray:
    """Divide a cluster along its second eigenvector, unless the halves would merge again."""
    members = np.flatnonzero(cluster)
    if len(members) >= 4:
        block = np.ix_(members, members)
        side = np.linalg.eigh(z[block])[1][:, -2] > 0
        own_noise = Noise(noise.correlation[block], noise.precision[members])
        halves = refine(z[block], np.column_stack([side, ~side]).astype(float), own_noise)
        if _merge(z[block], halves).shape[1] == 2:
            parts = np.zeros((len(z), 2))
            parts[members] = halves
            return parts
    return cluster[:, None]


def embed(z: np.ndarray, dimensions: int) -> np.ndarray:
    """Unit vectors from the leading eigenvectors, padded with zeros to `dimensions`."""
    values, vectors = np.linalg.eigh(z)
    leading = (vectors * np.maximum(values, 0))[:, ::-1][:, :dimensions]
    leading /= np.linalg.norm(leading, axis=1, keepdims=True) + TINY
    return np.pad(leading, ((0, 0), (0, dimensions - leading.shape[1])))


def labels_of(loadings: np.ndarray) -> np.ndarray:
    return np.column_stack([np.zeros(len(loadings)), loadings]).argmax(axis=1) - 1


def membership(labels: np.ndarray) -> np.ndarray:
    """Symptoms by clusters, 1 for a member."""
    return (labels[:, None] == np.arange(labels.max() + 1)).astype(float)


def _first_groups(z: np.ndarray) -> np.ndarray:
    vectors = embed(z, max(len(z) // 3, 4))
    distances = squareform(np.maximum(1 - vectors @ vectors.T, 0), checks=False)
    tree = hierarchy.linkage(distances, "average")
    return membership(hierarchy.fcluster(tree, 0.55, "distance") - 1)


def _normalised(loadings: np.ndarray) -> np.ndarray:
    loadings = loadings[:, (loadings > 0).sum(axis=0) > 1]
    return loadings / np.linalg.norm(loadings, axis=0)


def _times(loadings: np.ndarray, *symmetric: np.ndarray) -> list[np.ndarray]:
    """Each matrix times the loadings, which are nearly all zero when there are many clusters."""
    rows = sparse.csr_array(loadings.T) if loadings.shape[1] > _MANY_CLUSTERS else loadings.T
    return [(rows @ matrix).T for matrix in symmetric]


def refine(z: np.ndarray, loadings: np.ndarray, noise: Noise) -> np.ndarray:
    """Give each symptom to the cluster whose other members it goes with most clearly."""
    loadings, rows = _normalised(loadings), np.arange(len(z))
    for _ in range(8):
        if not loadings.size:
            break
        pull, shared = _times(loadings, z, noise.correlation)
        variance = (loadings * shared).sum(axis=0) - 2 * loadings * shared + loadings**2
        scores = pull / np.sqrt(np.maximum(variance, TINY))
        estimate = pull / np.sqrt(np.maximum(1 - loadings**2, TINY))
        typical = np.maximum((estimate * loadings).sum(axis=0), 0) / (noise.precision @ loadings)
        scores[estimate < MIN_SHARE * np.outer(noise.precision, typical)] = 0
        best = scores.argmax(axis=1)
        clear = scores[rows, best] > -special.ndtri(STRAY_RATE / max(loadings.shape[1], 3))
        moved = np.zeros_like(loadings)
        moved[rows, best] = estimate[rows, best] * clear
        previous, loadings = loadings, _normalised(moved)
        if previous.shape == loadings.shape and np.abs(previous - loadings).max() < 0.02:
            break
    return loadings


def explained(z: np.ndarray, loadings: np.ndarray) -> np.ndarray:
    """For each cluster, the sum of squared scores that its loadings account for."""
    (pull,) = _times(loadings, z)
    strength = np.maximum((loadings * pull).sum(axis=0), 0)
    return strength**2 / (2 * (1 - (loadings**4).sum(axis=0)) + TINY)


def _merge(z: np.ndarray, loadings: np.ndarray) -> np.ndarray:
    """Join the groups that are each other's best match, where one cause explains both."""
    if loadings.shape[1] < 2:
        return loadings
    links = np.maximum(loadings.T @ z @ loadings, 0)
    own, peaked = np.diag(links), (loadings**4).sum(axis=0)
    # The leading eigenvector of each two groups' links weighs them in their union.
    angle = np.arctan2(2 * links, own[:, None] - own) / 2
    first, second = np.cos(angle), np.sin(angle)
    strength = first**2 * own[:, None] + second**2 * own + 2 * first * second * links
    joined = strength**2 / (2 * (1 - first**4 * peaked[:, None] - second**4 * peaked) + TINY)
    apart = explained(z, loadings)
    lost = apart[:, None] + apart + links**2 - joined
    gain = np.minimum(OVERLAP * links**2 + SLACK, links**2) - lost
    np.fill_diagonal(gain, 0)
    best, groups = gain.argmax(axis=1), np.arange(len(gain))
    kept = np.flatnonzero((best[best] == groups) & (groups < best) & (gain[groups, best] > 0))
    merged, gone = loadings.copy(), best[kept]
    merged[:, kept] = loadings[:, kept] * first[kept, gone] + loadings[:, gone] * second[kept, gone]
    return np.delete(merged, gone, axis=1)


def _beyond_chance(z: np.ndarray, loadings: np.ndarray) -> np.ndarray:
    """Strongest first: could picking from the symptoms still unplaced give as good a group?"""
    fits, sizes = explained(z, loadings), (loadings > 0).sum(axis=0)
    kept, unplaced = np.zeros(len(fits), dtype=bool), len(z)
    for cluster in np.argsort(-fits / sizes):
        size = sizes[cluster]
        log_choices = -special.betaln(unplaced - size + 1, size + 1) - np.log(unplaced + 1)
        log_p = special.log_ndtr(-np.sqrt(fits[cluster]))
        if log_choices + log_p < np.log(CHANCE_CLUSTERS) and fits[cluster] > MIN_FIT:
            kept[cluster] = True
            unplaced -= size
    return kept
