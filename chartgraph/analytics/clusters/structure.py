"""Is there anything to cluster? Only what recurs in different patients counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chartgraph.analytics.clusters.baseline import MODEL_ERROR, level_out
from chartgraph.analytics.clusters.evidence import TINY, Evidence
from chartgraph.analytics.statistics import permutation_p

FLIPS = 199
MAX_SYMPTOMS = 200  # the test's cost is cubic, and rarer symptoms add little


def scaled_folds(evidence: Evidence) -> np.ndarray:
    """Scaled by chance alone, so that under chance each fold has a mean of zero."""
    return evidence.excess / np.sqrt(evidence.variance + 1).astype(np.float32)


@dataclass(frozen=True)
class Agreement:
    """How far different folds show the same network."""

    products: np.ndarray  # folds by folds, with a diagonal of zeros
    allowance: float  # what errors in the model of chance may add to their sum

    @property
    def error(self) -> float:
        return float(np.sqrt(2 * (self.products**2).sum())) + TINY

    @property
    def signal(self) -> float:
        """The size of the shared network, less one standard error; 0 if there is none."""
        return float(np.sqrt(max(self.products.sum() - self.error, 0)))


def agreement(evidence: Evidence) -> Agreement:
    folds = scaled_folds(level_out(evidence)).reshape(len(evidence.excess), -1)
    products = (folds @ folds.T).astype(float)
    np.fill_diagonal(products, 0)
    return Agreement(products, MODEL_ERROR**2 * float(evidence.variance.sum()))


def agreement_p(tried: Sequence[Agreement], rng: np.random.Generator) -> float:
    """Test the best of the units tried against the best that flipping the folds' signs gives."""
    signs = rng.choice([-1, 1], (10 * FLIPS, len(tried[0].products)))
    flipped = [((signs @ unit.products) * signs).sum(axis=1) / unit.error for unit in tried]
    best = max((unit.products.sum() - unit.allowance) / unit.error for unit in tried)
    return float(permutation_p(best, np.max(flipped, axis=0)))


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
