"""The score: a feature's excess of a symptom, less what other features credibly account for.

Few of all the possible pairs are real. Subtracting a noisy effect for every disease on a problem
list would drown the rest, so each counts by the probability that it is real: a spike-and-slab
regression, fitted by mean-field updates, that learns from the cohort how common real pairs are.
"""

import numpy as np
from scipy import special

from chartgraph.analytics.associations.design import Model, Sums

# A real effect is taken to be about this large, give or take as much.
REAL_EFFECT = 0.15
# A pair that is not clearly real starts as if this many patients had shown a small effect: as
# large as the symptom is common, up to a limit. Of two equally thin pairs, the commoner leads.
PRIOR_PATIENTS = 40
SMALL_EFFECT = 0.1
_FIRST_SHARE_REAL = 0.01
_SWEEPS = 6
_BLOCK = 128


def share_credit(model: Model, total: Sums, start: np.ndarray, noise: float) -> np.ndarray:
    """Scored features x symptoms. `noise` is the variance of the data against that of the model."""
    columns = np.concatenate([model.scored, model.controls])
    gram, cross = _beyond_size(total, columns, model.size)
    own = gram.diagonal()[:, None] + 1e-3
    rate = (total.cross[columns] + total.prevalence) / (total.gram[0, columns, None] + 1)
    variance = (noise * np.maximum(total.variance, rate * (1 - rate)) / own).astype(np.float32)

    scored = slice(len(start))
    effects, real = np.zeros((2, *cross.shape), np.float32)
    effects[scored] = np.maximum(start, 0)
    share_real = _FIRST_SHARE_REAL
    for _ in range(_SWEEPS):
        for first in range(0, len(gram), _BLOCK):
            block = slice(first, first + _BLOCK)
            # What the rest of the columns explain is found for a whole block in one product.
            near = gram[block, block]
            left = cross[block] - gram[block] @ effects + near @ effects[block]
            for place, row in enumerate(range(first, first + len(near))):
                seen = (left[place] - near[place] @ effects[block]) / own[row] + effects[row]
                real[row], effects[row] = _believe(seen, variance[row], share_real)
        share_real = float(np.clip(real.mean(), 1e-5, 0.5))

    rivals = np.where(model.spared, 0, gram[scored])
    excess = cross[scored] - rivals @ effects + own[scored] * effects[scored]
    clear, _ = _believe(excess / own[scored], variance[scored], share_real)
    prior = PRIOR_PATIENTS * noise * (1 - clear) + noise
    return (excess + prior * np.minimum(total.prevalence, SMALL_EFFECT)) / (own[scored] + prior)


def _beyond_size(total: Sums, columns: np.ndarray, size: np.ndarray) -> Sums:
    """The sums that are left once the size of the chart has explained what it can."""
    with_size = total.gram[np.ix_(columns, size)]
    slopes = with_size @ np.linalg.pinv(total.gram[np.ix_(size, size)], 1e-5, hermitian=True)
    gram = total.gram[np.ix_(columns, columns)]
    gram -= slopes @ with_size.T
    gram[np.diag_indices_from(gram)] = np.maximum(gram.diagonal(), 0)
    cross = total.cross[columns] - slopes @ total.cross[size]
    return Sums(gram.astype(np.float32), cross.astype(np.float32))


def _believe(
    seen: np.ndarray, variance: np.ndarray, share_real: float
) -> tuple[np.ndarray, np.ndarray]:
    """The probability that each effect is real, and its expected size."""
    wider = variance + REAL_EFFECT**2
    evidence = np.log(variance / wider) + seen**2 / variance - (seen - REAL_EFFECT) ** 2 / wider
    size = np.maximum((seen * REAL_EFFECT**2 + REAL_EFFECT * variance) / wider, 0)
    real = special.expit(special.logit(share_real) + evidence / 2)
    # Numbers too small for the processor's fast path would slow every later product.
    return real, np.where(real > 1e-6, real * size, 0)
