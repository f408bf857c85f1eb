"""Divide a matrix of standard scores into clusters, choosing their number.

A cluster is one hidden cause: the score of two members is the product of their loadings, so
that rare and common symptoms can share it. Labels count from 0, and -1 is no cluster.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import special
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from chartgraph.analytics.clusters.evidence import TINY
from chartgraph.analytics.clusters.loadings import Loadings

STRAY_RATE = 0.25  # the chance that an unrelated symptom passes for a member, before resampling
MIN_SHARE = 0.2  # of its cluster's strength of association, that a member must have
OVERLAP = 0.15  # two groups are one if that loses less than this share of what links them
SLACK = 10  # and this much more, a sum of squared scores, may be lost to noise
CHANCE_CLUSTERS = 0.1  # how many groups as good as a cluster chance may be expected to give
MIN_FIT = 9  # three standard errors, squared


@dataclass(frozen=True)
class Noise:
    """What the scores are like by chance. It is the same in every resample."""

    correlation: np.ndarray  # between the columns of scores
    precision: np.ndarray  # for each symptom: the score that a fixed association would get


def partition(z: np.ndarray, noise: Noise) -> np.ndarray:
    """Start from many small groups, settle them, split any that has two causes, settle again."""
    groups = _first_groups(z)
    z = z.astype(float)  # once, or every product would convert it
    loadings = _settle(z, Loadings.of(groups, np.ones(len(z))), noise)
    # Most clusters come through a round unchanged.
    halves_of = cache(lambda members: _halves(z, np.array(members), noise))
    for _ in range(3):
        cluster, weight = 2 * loadings.cluster, loadings.weight.copy()
        for members in loadings.members():
            if halves := halves_of(tuple(members)):
                cluster[members] += halves.cluster
                weight[members] = halves.weight
        split = Loadings.of(cluster, weight)
        if split.count == loadings.count:
            break
        loadings = _settle(z, split, noise)
    return loadings.labels


def _settle(z: np.ndarray, loadings: Loadings, noise: Noise) -> Loadings:
    """Move symptoms, merge groups and drop those that chance explains, until nothing changes."""
    loadings = refine(z, loadings, noise)
    while loadings.count:
        links = _links(z, loadings)
        fewer = _merge(links, loadings)
        if fewer.count == loadings.count:
            kept = _beyond_chance(links, loadings)
            fewer = Loadings.of(loadings.cluster, loadings.weight * kept[loadings.cluster])
        if fewer.count == loadings.count:
            break
        loadings = refine(z, fewer, noise)
    return loadings


def _halves(z: np.ndarray, members: np.ndarray, noise: Noise) -> Loadings | None:
    """Divide a cluster along its second eigenvector, unless the halves would merge again."""
    if len(members) < 4:
        return None
    block = np.ix_(members, members)
    z, noise = z[block], Noise(noise.correlation[block], noise.precision[members])
    side = np.linalg.eigh(z)[1][:, -2] <= 0
    halves = refine(z, Loadings.of(side.astype(int), np.ones(len(z))), noise)
    return halves if halves.count == 2 and _merge(_links(z, halves), halves).count == 2 else None


def embed(z: np.ndarray, dimensions: int) -> np.ndarray:
    """Unit vectors from the leading eigenvectors, padded with zeros to `dimensions`."""
    values, vectors = np.linalg.eigh(z)
    leading = (vectors * np.maximum(values, 0))[:, ::-1][:, :dimensions]
    leading /= np.linalg.norm(leading, axis=1, keepdims=True) + TINY
    return np.pad(leading, ((0, 0), (0, dimensions - leading.shape[1])))


def membership(labels: np.ndarray) -> np.ndarray:
    """Symptoms by clusters, 1 for a member."""
    return (labels[:, None] == np.arange(labels.max() + 1)).astype(float)


def _first_groups(z: np.ndarray) -> np.ndarray:
    vectors = embed(z, max(len(z) // 3, 4))
    distances = squareform(np.maximum(1 - vectors @ vectors.T, 0), checks=False)
    tree = hierarchy.linkage(distances, "average")
    return hierarchy.fcluster(tree, 0.55, "distance") - 1


def refine(z: np.ndarray, loadings: Loadings, noise: Noise) -> Loadings:
    """Give each symptom to the cluster whose other members it goes with most clearly."""
    symptoms = np.arange(len(z))
    for _ in range(8):
        if not loadings.count:
            break
        own, weight = (loadings.cluster, symptoms), loadings.weight
        estimate, shared = loadings.times(z), loadings.times(noise.correlation)[own]
        variance = np.maximum(loadings.totals(shared), TINY)
        scores = estimate / np.sqrt(variance)[:, None]
        # A member is judged by the rest of its cluster.
        rest = variance[loadings.cluster] - 2 * weight * shared + weight**2
        scores[own] = estimate[own] / np.sqrt(np.maximum(rest, TINY))
        estimate[own] /= np.sqrt(np.maximum(1 - weight**2, TINY))
        typical = np.maximum(loadings.totals(estimate[own]), 0) / loadings.totals(noise.precision)
        scores *= estimate >= MIN_SHARE * typical[:, None] * noise.precision
        best = scores.argmax(axis=0)
        clear = scores[best, symptoms] > -special.ndtri(STRAY_RATE / max(loadings.count, 3))
        previous, loadings = loadings, Loadings.of(best, estimate[best, symptoms] * clear)
        if loadings.is_near(previous):
            break
    return loadings


def _links(z: np.ndarray, loadings: Loadings) -> np.ndarray:
    return np.maximum(loadings.times(loadings.times(z).T), 0)


def _explained(links: np.ndarray, loadings: Loadings) -> np.ndarray:
    """For each cluster, the sum of squared scores that its loadings account for."""
    return np.diag(links) ** 2 / (2 * (1 - loadings.peakedness) + TINY)


def _merge(links: np.ndarray, loadings: Loadings) -> Loadings:
    """Join the groups that are each other's best match, where one cause explains both."""
    if loadings.count < 2:
        return loadings
    own, peaked = np.diag(links), loadings.peakedness
    # The leading eigenvector of each two groups' links weighs them in their union.
    angle = np.arctan2(2 * links, own[:, None] - own) / 2
    first, second = np.cos(angle), np.sin(angle)
    strength = first**2 * own[:, None] + second**2 * own + 2 * first * second * links
    joined = strength**2 / (2 * (1 - first**4 * peaked[:, None] - second**4 * peaked) + TINY)
    apart = _explained(links, loadings)
    lost = apart[:, None] + apart + links**2 - joined
    gain = np.minimum(OVERLAP * links**2 + SLACK, links**2) - lost
    np.fill_diagonal(gain, 0)
    best, groups = gain.argmax(axis=1), np.arange(len(gain))
    kept = np.flatnonzero((best[best] == groups) & (groups < best) & (gain[groups, best] > 0))
    gone, share = best[kept], np.ones(len(gain))
    groups[gone], share[kept], share[gone] = kept, first[kept, gone], second[kept, gone]
    return Loadings.of(groups[loadings.cluster], loadings.weight * share[loadings.cluster])


def _beyond_chance(links: np.ndarray, loadings: Loadings) -> np.ndarray:
    """Strongest first: could picking from the symptoms still unplaced give as good a group?"""
    fits, sizes = _explained(links, loadings), loadings.sizes
    kept, unplaced = np.zeros(len(fits), dtype=bool), len(loadings.weight)
    for cluster in np.argsort(-fits / sizes):
        size = sizes[cluster]
        log_choices = -special.betaln(unplaced - size + 1, size + 1) - np.log(unplaced + 1)
        log_p = special.log_ndtr(-np.sqrt(fits[cluster]))
        if log_choices + log_p < np.log(CHANCE_CLUSTERS) and fits[cluster] > MIN_FIT:
            kept[cluster] = True
            unplaced -= size
    return kept
