"""Remove what is left of chart size, and turn an excess into standard scores."""

from dataclasses import replace

import numpy as np
from scipy import special

from chartgraph.analytics.clusters.evidence import TINY, Evidence

# No model of chance is exact. This much error in a log odds ratio is allowed for, so that the
# size of a study alone cannot make a pair significant.
MODEL_ERROR = 0.04
# Pairs inside clusters count a little, or two clusters alone would leave the level undecided.
INSIDE_WEIGHT = 0.02


def level_out(evidence: Evidence, labels: np.ndarray | None = None) -> Evidence:
    """Make the pairs that share no cluster average zero, symptom by symptom.

    A real cluster raises the totals that chance was conditioned on, which pushes its members
    away from all else, and all else together. So each symptom gets a level of its own on the
    scale of log odds ratios, and one more term covers symptoms of like frequency.
    """
    variance = evidence.variance
    counted = (variance > 0) / (1 + MODEL_ERROR**2 * variance)
    if labels is not None:
        counted = counted * np.where(same_cluster(labels), INSIDE_WEIGHT, 1)
    frequency = _frequency(evidence)
    weights, alike = counted * variance, np.outer(frequency, frequency)
    border = (weights * alike).sum(axis=1)
    # The last term is held back, since a true cluster may also be of like frequency.
    corner = (weights * alike**2).sum() / 2 + 1 / (2 * MODEL_ERROR) ** 2
    normal = np.block(
        [[np.diag(weights.sum(axis=1) + 0.1) + weights, border[:, None]], [border, corner]]
    )
    sums = np.array(
        [
            [*(fold * counted).sum(axis=1), (fold * counted * alike).sum() / 2]
            for fold in evidence.excess
        ]
    )
    excess = np.empty_like(evidence.excess)
    for number, fit in enumerate(np.linalg.solve(normal, sums.T).T):
        level = fit[:-1, None] + fit[:-1] + fit[-1] * alike
        excess[number] = (evidence.excess[number] - variance * level) * (variance > 0)
    return replace(evidence, excess=excess)


def _frequency(evidence: Evidence) -> np.ndarray:
    tally = evidence.tally
    probit = special.ndtri((np.diag(tally.both) + 0.5) / (tally.units + 1))
    return probit - probit.mean()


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
