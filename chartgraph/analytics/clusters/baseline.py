"""Remove what is left of chart size, and turn an excess into standard scores."""

from dataclasses import replace

import numpy as np
from scipy import special

from chartgraph.analytics.clusters.evidence import TINY, Evidence

# No model of chance is exact. This much error in a log odds ratio is allowed for, so that the
# size of a study alone cannot make a pair significant.
MODEL_ERROR = 0.04
# The sizes that levels and trends are expected to have. Trends are held back more, since one
# may hide a true cluster.
LEVEL_SIZE = 2.0
TREND_SIZE = 0.08
LINKED_Z = 2.5


def level_out(
    evidence: Evidence, linked: np.ndarray | None = None, by_lean: bool = False
) -> Evidence:
    """Make the pairs that are not known to be `linked` average zero, symptom by symptom.

    A real cluster raises the totals that chance was conditioned on, which pushes its members
    away from all else, and all else together. So each symptom gets a level of its own on the
    scale of log odds ratios, and a few smooth trends are fitted with the levels.
    """
    variance, size = evidence.variance, len(evidence.variance)
    counted = (variance > 0) / (1 + MODEL_ERROR**2 * variance)
    if linked is not None:
        counted[linked] = 0
    weights, trends = counted * variance, _trends(evidence, by_lean)
    border = (trends * weights).sum(axis=2)
    corner = np.tensordot(trends * weights, trends, ((1, 2), (1, 2))) / 2
    normal = np.block([[np.diag(weights.sum(axis=1)) + weights, border.T], [border, corner]])
    normal += np.diag(np.repeat([LEVEL_SIZE, TREND_SIZE], [size, len(trends)]) ** -2)
    counted, trends, variance = (part.astype(np.float32) for part in (counted, trends, variance))
    excess = evidence.excess * counted
    sums = np.hstack([excess.sum(axis=2), np.tensordot(excess, trends, ((1, 2), (1, 2))) / 2])
    for number, fit in enumerate(np.linalg.solve(normal, sums.T).T.astype(np.float32)):
        level = fit[:size, None] + fit[:size] + np.tensordot(fit[size:], trends, axes=1)
        excess[number] = (evidence.excess[number] - variance * level) * (variance > 0)
    return replace(evidence, excess=excess)


def level_for_edges(evidence: Evidence, labels: np.ndarray) -> Evidence:
    """Clusters may be linked to each other, and such pairs must not set the level either."""
    error, inside = standard_error(evidence), same_cluster(labels)
    levelled = level_out(evidence, inside)
    for _ in range(4 if labels.max() > 0 else 0):
        linked = inside | (levelled.excess.sum(axis=0) > LINKED_Z * error)
        levelled = level_out(evidence, linked, by_lean=True)
    return levelled


def _trends(evidence: Evidence, by_lean: bool) -> np.ndarray:
    """Wordy notes bring rare and common symptoms unequally, so those of like frequency seem to
    go together. Once clusters are known, so do those that lean alike on the total.
    """
    if evidence.unit == "form":  # a survey has no wordy notes
        return np.zeros((0, *evidence.variance.shape))
    tally, weights = evidence.tally, evidence.variance.sum(axis=1) + TINY

    def standard(values: np.ndarray) -> np.ndarray:
        values = values - np.average(values, weights=weights)
        return values / np.sqrt(np.average(values**2, weights=weights) + TINY)

    frequency = standard(special.ndtri((np.diag(tally.both) + 0.5) / (tally.units + 1)))
    curve = standard(frequency**2)
    factors = [(frequency, frequency), (frequency, curve), (curve, curve)]
    if by_lean:
        factors.append((standard(evidence.lean), standard(evidence.lean)))
    return np.array([np.outer(one, other) + np.outer(other, one) for one, other in factors]) / 2


def leaning(evidence: Evidence) -> np.ndarray:
    """The excess that holding totals fixed took from each pair, beyond what it took from all."""
    weights = evidence.variance.sum(axis=1) + TINY
    lean = evidence.lean - np.average(evidence.lean, weights=weights)
    return evidence.variance * (lean[:, None] + lean)


def same_cluster(labels: np.ndarray) -> np.ndarray:
    """Clusters are numbered from 0, and -1 is none."""
    return (labels[:, None] == labels) & (labels >= 0)


def standard_error(evidence: Evidence) -> np.ndarray:
    """Of each pair's total excess.

    Giving the folds' own variance a third of the weight undoes the skew of small counts, as a
    deviance does, and tames a pair that rests on a few patients.
    """
    variance = np.maximum(evidence.variance, (2 * evidence.variance + evidence.spread) / 3)
    return np.sqrt(variance + (MODEL_ERROR * evidence.variance) ** 2 + 0.1)
