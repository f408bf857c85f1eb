"""How much each disease, drug or history adds to the chance that a day's notes give a symptom.

The interval and the test come from a ridge regression for each symptom, which adjusts for every
other column in full. That is strict but noisy, so the score itself is worked out in `credit`.
"""

from typing import NamedTuple

import numpy as np
from scipy import linalg, special

from chartgraph.analytics.associations.credit import share_credit
from chartgraph.analytics.associations.design import GROUPS, Design, Model, Sums
from chartgraph.messages import progress
from chartgraph.threads import in_threads

# Every column starts as if this many patients had it and showed no effect.
RIDGE = 5.0
_FEATURES_FOR_NOISE = 15


class Effects(NamedTuple):
    """Each is features x symptoms. `p` is one-sided, against an effect of zero or less."""

    score: np.ndarray
    low: np.ndarray
    high: np.ndarray
    p: np.ndarray


class _Influence(NamedTuple):
    share: np.ndarray
    spread: np.ndarray
    squares: np.ndarray


def estimate_effects(design: Design, kin: np.ndarray, together: np.ndarray) -> Effects:
    """`together` counts the patients behind each pair."""
    groups = list(design.days.groups(GROUPS))
    with progress("Weighing associations", 2 * len(groups)) as advance:
        total = Sums(np.zeros((design.width,) * 2), np.zeros((design.width, len(design.symptoms))))
        for sums in in_threads(design.sums, groups):
            for whole, part in zip(total, sums, strict=True):
                whole += part
            advance(1)
        fits = [_Fit(model, total) for model in design.models(kin)]

        def weigh(rows: slice) -> list[_Influence]:
            sums = design.sums(rows)
            return [fit.influence(sums) for fit in fits]

        for influences in in_threads(weigh, groups):
            for fit, influence in zip(fits, influences, strict=True):
                fit.add(influence)
            advance(1)
    first = design.size.shape[1]
    effects = [fit.effects(total, together[fit.model.scored - first]) for fit in fits]
    return Effects(*map(np.vstack, zip(*effects, strict=True)))


class _Fit:
    """A ridge regression, with errors that treat each group of patients as one observation."""

    def __init__(self, model: Model, total: Sums) -> None:
        self.model, self.columns = model, model.columns
        gram, cross = total.gram[np.ix_(self.columns, self.columns)], total.cross[self.columns]
        penalty = np.full(len(gram), RIDGE)
        # The measures of size are penalised only enough to bear being constant or repeated.
        penalty[-len(model.size) :] = 1e-4 * total.gram[0, 0] * (model.size > 0)
        gram[np.diag_indices_from(gram)] += penalty
        inverse = linalg.inv(gram, overwrite_a=True)

        # Each row turns X'WY into one feature's estimate, with the spared columns out of its model.
        reading = inverse[: len(model.scored)].copy()
        for row, spared in zip(reading, map(np.flatnonzero, model.spared), strict=True):
            row -= np.linalg.solve(inverse[np.ix_(spared, spared)], row[spared]) @ inverse[spared]
        self.estimate = reading @ cross
        self.imprecision = reading.diagonal().copy()
        self.reading = reading.astype(np.float32)
        self.coefficients = (inverse @ cross).astype(np.float32)
        self.spread = np.zeros_like(self.estimate)
        self.squares = np.zeros_like(self.estimate)
        self.shares: list[np.ndarray] = []

    def influence(self, sums: Sums) -> _Influence:
        """How far one group moves each estimate, allowing for its leverage."""
        gram = sums.gram[self.columns][:, self.columns]
        share = np.einsum("ij,ij->i", self.reading, gram[: len(self.reading)]).astype(float)
        share = np.clip(share, 1e-9, 0.9)
        pull = self.reading @ (sums.cross[self.columns] - gram @ self.coefficients)
        return _Influence(share, pull**2 / (1 - share)[:, None], sums.cross[self.model.scored] ** 2)

    def add(self, influence: _Influence) -> None:
        self.shares.append(influence.share)
        self.spread += influence.spread
        self.squares += influence.squares

    def effects(self, total: Sums, together: np.ndarray) -> Effects:
        # A few patients can agree by luck, so the spread is never taken as under the model's own.
        floor = np.outer(self.imprecision, total.variance)
        error = np.sqrt(np.maximum(self.spread, floor))
        # A feature that sits in two long charts has one degree of freedom, however many its days.
        behind = np.sum(self.shares, axis=0) ** 2 / np.sum(np.square(self.shares), axis=0)
        freedom = np.maximum(behind - 1, 1)[:, None]
        margin = special.stdtrit(freedom, 0.975) * error

        common = np.argsort(self.imprecision)[:_FEATURES_FOR_NOISE]
        noise = np.mean(self.spread[common] / floor[common])
        score = share_credit(self.model, total, self.estimate, float(np.clip(noise, 0.05, 2)))
        # The interval holds around both the strict estimate and the score.
        low = np.minimum(self.estimate, score) - margin
        high = np.maximum(self.estimate, score) + margin
        by_spread = special.stdtr(freedom, -self.estimate / error)
        p = np.minimum(by_spread, self._by_count(total, together))
        return Effects(score.clip(-1, 1), low.clip(-1, 1), high.clip(-1, 1), p)

    def _by_count(self, total: Sums, together: np.ndarray) -> np.ndarray:
        """The Poisson chance of so many patients, given the rate that the other columns explain.

        For a rare symptom the spread grows with the effect itself, and would hide a plain one.
        """
        seen, size = total.cross[self.model.scored], total.gram[0, self.model.scored, None]
        rate = seen / np.maximum(size, 1e-9)
        kept = np.maximum(1 - RIDGE * self.imprecision, 0.05)[:, None]  # what the ridge leaves
        explained = np.maximum(rate - self.estimate / kept, total.prevalence / 2)
        doubt = np.maximum(self.imprecision[:, None] / kept - 1 / np.maximum(size, 1e-9), 0)
        explained += np.sqrt(doubt * explained)
        p = np.ones_like(rate)
        more = rate > explained
        # Where one chart holds most of the days, the others count for little.
        unevenness = self.squares[more] / seen[more] ** 2 - 1 / max(len(self.shares), GROUPS)
        events = 1 / np.maximum(unevenness, 1 / together[more])
        p[more] = special.gammainc(events, events * explained[more] / rate[more])
        return p
