"""What every way of counting gives: how far each pair of symptoms exceeds chance."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

# Patients are dealt at random into this many folds. Folds are independent because patients are,
# so errors, tests and resampling work on the folds and never need the notes again.
FOLDS = 50
TINY = 1e-9


@dataclass(frozen=True)
class Tally:
    """The plain counts behind an odds ratio."""

    units: int
    both: np.ndarray  # units that hold both symptoms; the diagonal has each symptom's own count


@dataclass(frozen=True)
class Evidence:
    unit: str
    excess: np.ndarray  # folds by symptoms by symptoms: observed less expected
    variance: np.ndarray  # of the total excess under chance; 0 for a pair that is not tested
    information: np.ndarray  # the same, were every unit independent of the others
    tally: Tally
    lean: np.ndarray  # each symptom's mean log odds ratio with the rest, were totals not held fixed

    @cached_property
    def spread(self) -> np.ndarray:
        """The variance of the total excess as the folds show it, whatever the model."""
        return fold_variance(self.excess)


def deal_folds(patients: int, rng: np.random.Generator) -> np.ndarray:
    return rng.permutation(patients) % FOLDS


def fold_variance(excess: np.ndarray) -> np.ndarray:
    return len(excess) * excess.var(axis=0, ddof=1).astype(float)


def rank_one(row_sums: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The vector d for which the rows of `weights * outer(d, d)` have these sums."""
    d = np.ones(len(row_sums))
    for _ in range(30):
        d = np.sqrt(d * row_sums / np.maximum(weights @ d, TINY))
    return d


def given_total(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Centred scores less their regression on the row total, and the covariance this leaves.

    Among rows with one total, a symptom can only rise where others fall. Under chance the
    covariance of two residuals is then -d[j] * d[k] (Hajek 1964), and d is returned.
    """
    total = scores.sum(axis=1)
    slopes = total @ scores / max(total @ total, 1e-3)
    residuals = scores - np.outer(total, slopes)
    return residuals, rank_one((residuals**2).mean(axis=0), 1 - np.eye(scores.shape[1]))
