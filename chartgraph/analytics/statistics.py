"""The small statistics that the analyses share. Intervals are 95% and two-sided."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

SIGNIFICANCE = 0.05
_CRITICAL_Z = float(special.ndtri(1 - SIGNIFICANCE / 2))


def corrected_q(p: ArrayLike) -> np.ndarray:
    """Benjamini-Hochberg q-values. A NaN is a test that was not made, and stays NaN."""
    from scipy.stats import false_discovery_control  # slow to import

    q = np.array(p, dtype=float)
    tested = ~np.isnan(q)
    if tested.any():
        q[tested] = false_discovery_control(q[tested])
    return q


def two_sided_p(z: ArrayLike) -> np.ndarray:
    return 2 * special.ndtr(-np.abs(z))


def permutation_p(observed: ArrayLike, shuffled: ArrayLike) -> np.ndarray:
    """The share of shuffles (the first axis) at least as large, the data counting as one."""
    shuffled = np.asarray(shuffled)
    reached = (shuffled >= observed) | np.isclose(shuffled, observed, atol=0)
    return (1 + reached.sum(axis=0)) / (1 + len(shuffled))


def normal_interval(estimate: ArrayLike, error: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The low and high ends, from a standard error."""
    margin = _CRITICAL_Z * np.asarray(error)
    return np.subtract(estimate, margin), np.add(estimate, margin)
