"""Is there anything to cluster? Only what recurs in different patients counts."""

import numpy as np

from chartgraph.analytics.clusters.evidence import TINY, Evidence
from chartgraph.analytics.statistics import permutation_p

FLIPS = 199
MAX_SYMPTOMS = 200  # the test's cost is cubic, and rarer symptoms add little


def scaled_folds(evidence: Evidence) -> np.ndarray:
    """Scaled by chance alone, so that under chance each fold has a mean of zero."""
    return evidence.excess / np.sqrt(evidence.variance + 1).astype(np.float32)


def signal(evidence: Evidence) -> float:
    """The size of the network that folds agree on, less one standard error; 0 if none."""
    folds = scaled_folds(evidence).reshape(len(evidence.excess), -1)
    agreement = (folds @ folds.T).astype(float)
    np.fill_diagonal(agreement, 0)
    return float(np.sqrt(max(agreement.sum() - np.sqrt(2 * (agreement**2).sum()), 0)))


def triangle_p(folds: np.ndarray, rng: np.random.Generator) -> float:
    """Test for triangles of associated symptoms whose three sides come from different folds.

    One wordy chart makes triangles by itself, so sides from the same fold are taken out. Under
    chance a fold's excess is as likely to have either sign, and flipping signs gives the null.
    """
    informative = np.argsort(-np.einsum("gjk,gjk->j", folds, folds))[:MAX_SYMPTOMS]
    folds = folds[:, informative][:, :, informative]
    squares = folds @ folds
    repeats = 3 * np.einsum("jk,gjk->g", squares.sum(axis=0), folds)
    repeats -= 2 * np.einsum("gjk,gjk->g", squares, folds)
    signs = rng.choice(np.array([-1, 1], dtype=np.float32), (1 + FLIPS, len(folds)))
    signs[0] = 1
    totals = np.tensordot(signs, folds, axes=1)
    triangles = np.einsum("fjk,fjk->f", totals @ totals, totals) - signs @ repeats
    # The unit was chosen for the size of its network, so only the shape may count here.
    triangles /= np.einsum("fjk,fjk->f", totals, totals) ** 1.5 + TINY
    return float(permutation_p(triangles[0], triangles[1:]))
