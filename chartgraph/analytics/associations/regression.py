"""How much each disease, drug or history adds to the chance that a day's notes give a symptom.

One weighted ridge regression for each symptom, all solved together from sums of products, so that
no table of days by concepts is ever dense or whole in memory. Its columns are, in order: the size
of the chart, the features near the day, and the diseases that are anywhere in the chart.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse, special

from chartgraph.analytics.associations.days import Days, ones, summing
from chartgraph.messages import progress

# Every feature starts as if this many patients had it and showed no effect.
SHRINKAGE = 5.0
# The spread between this many random groups of patients gives the intervals.
GROUPS = 30
# The commonest diseases are also adjusted for on days whose notes do not name them.
CHART_WIDE_DISEASES = 500


class Effects(NamedTuple):
    """Each is features x symptoms. `p` is one-sided, against an effect of zero or less."""

    score: np.ndarray
    low: np.ndarray
    high: np.ndarray
    p: np.ndarray


def estimate_effects(
    days: Days, diseases: np.ndarray, others: np.ndarray, symptoms: np.ndarray
) -> Effects:
    """Rows are the diseases, then the other features.

    Diseases are adjusted for each other but not for the rest, since a drug would take the credit
    for the symptoms of the disease that it treats. The rest are adjusted for everything.
    """
    design = _Design.of(days, diseases, others, symptoms)
    groups = list(days.groups(GROUPS))
    with progress("Weighing associations", 2 * len(groups)) as advance:
        gram = np.zeros((design.width, design.width))
        cross = np.zeros((design.width, len(symptoms)))
        for rows in groups:
            group_gram, group_cross = design.products(rows)
            gram += group_gram
            cross += group_cross
            advance(1)
        models = [_fit_diseases(design, gram, cross), _fit_others(design, gram, cross)]
        spread = np.zeros((len(design.features), len(symptoms)))
        shares = []
        for rows in groups:
            group_gram, group_cross = design.products(rows)
            share = np.concatenate([model.share_of(group_gram) for model in models])
            pull = np.vstack([model.pull_of(group_gram, group_cross) for model in models])
            spread += pull**2 / (1 - share)[:, None]
            shares.append(share)
            advance(1)

    score = np.clip(np.vstack([model.score for model in models]), -1, 1)
    # A few patients can agree by luck, so the spread is never taken as less than the model's own.
    prevalence = cross[0] / gram[0, 0]
    variance = np.maximum(prevalence * (1 - prevalence), 1 / gram[0, 0])
    floor = np.outer(np.concatenate([model.imprecision for model in models]), variance)
    error = np.sqrt(np.maximum(spread, floor))
    # A feature that sits in two long charts has one degree of freedom, however many days it fills.
    groups_behind = np.sum(shares, axis=0) ** 2 / np.sum(np.square(shares), axis=0)
    freedom = np.maximum(groups_behind - 1, 1)[:, None]
    margin = special.stdtrit(freedom, 0.975) * error
    low, high = np.maximum(score - margin, -1), np.minimum(score + margin, 1)
    return Effects(score, low, high, special.stdtr(freedom, -score / error))


@dataclass(frozen=True)
class _Design:
    days: Days
    features: np.ndarray
    diseases: int  # the first of the features
    symptoms: np.ndarray
    weight: np.ndarray
    size: np.ndarray
    chart_wide: np.ndarray  # positions among the diseases
    charts: sparse.csr_array  # patients x chart-wide diseases

    @classmethod
    def of(
        cls, days: Days, diseases: np.ndarray, others: np.ndarray, symptoms: np.ndarray
    ) -> "_Design":
        # A long chart says more than a short one, but far less than as many separate patients.
        weight = np.bincount(days.patient)[days.patient] ** -0.5
        size = days.size - np.average(days.size, axis=0, weights=weight)
        charts = ones(summing(days.patient[days.first]) @ days.events[:, diseases])
        chart_wide = np.argsort(-charts.sum(axis=0), kind="stable")[:CHART_WIDE_DISEASES]
        return cls(
            days=days,
            features=np.concatenate([diseases, others]),
            diseases=len(diseases),
            symptoms=symptoms,
            weight=weight.astype(np.float32),
            size=np.column_stack([np.ones(len(size)), size]).astype(np.float32),
            chart_wide=chart_wide,
            charts=charts[:, chart_wide],
        )

    @property
    def columns(self) -> list[np.ndarray]:
        """The columns of size, of diseases, of other features and of chart-wide diseases."""
        widths = [self.size.shape[1], self.diseases, len(self.features) - self.diseases]
        return np.split(np.arange(self.width), np.cumsum(widths))

    @property
    def width(self) -> int:
        return self.size.shape[1] + len(self.features) + len(self.chart_wide)

    def products(self, rows: slice) -> tuple[np.ndarray, np.ndarray]:
        """X'WX and X'WY for one group of patients."""
        near = self.days.near(rows)[:, self.features]
        daily = sparse.hstack([sparse.csr_array(self.size[rows]), near], format="csr")
        outcome = self.days.noted[rows][:, self.symptoms]
        weight = sparse.diags_array(self.weight[rows], format="csr")
        weighted = daily.T.tocsr() @ weight
        # What is the same on all of a patient's days is multiplied once a patient.
        patient = self.days.patient[rows]
        charts = self.charts[patient[0] : patient[-1] + 1].toarray()
        totals = summing(patient - patient[0]) @ weight
        mixed = charts.T @ (totals @ daily).toarray()
        gram = np.block([
            [(weighted @ daily).toarray(), mixed.T],
            [mixed, charts.T * totals.sum(axis=1) @ charts],
        ])  # fmt: skip
        cross = np.vstack([(weighted @ outcome).toarray(), charts.T @ (totals @ outcome).toarray()])
        return gram, cross


class _Model(NamedTuple):
    columns: np.ndarray
    coefficients: np.ndarray  # columns x symptoms
    reading: np.ndarray  # features x columns: turns X'WY into the features' scores
    score: np.ndarray
    imprecision: np.ndarray  # a score's variance, for a symptom whose own is 1
    scored: np.ndarray  # the features' columns

    def share_of(self, gram: np.ndarray) -> np.ndarray:
        """How much of each score rests on one group of patients: its leverage."""
        share = np.einsum("ij,ij->i", self.reading, gram[np.ix_(self.scored, self.columns)])
        return np.clip(share.astype(float), 1e-9, 0.9)

    def pull_of(self, gram: np.ndarray, cross: np.ndarray) -> np.ndarray:
        """How far one group of patients moves each score."""
        fitted = gram[np.ix_(self.columns, self.columns)] @ self.coefficients
        return self.reading @ (cross[self.columns] - fitted)


def _fit_diseases(design: _Design, gram: np.ndarray, cross: np.ndarray) -> _Model:
    size, diseases, _, chart_wide = design.columns
    columns = np.concatenate([size, diseases, chart_wide])
    inverse = _ridge_inverse(gram, columns, len(size))
    reading = inverse[diseases]
    # A disease is not adjusted for itself: this takes its own chart-wide column out of its model.
    own = len(size) + len(diseases) + np.arange(len(chart_wide))
    overlap = reading[design.chart_wide, own] / inverse[own, own]
    reading[design.chart_wide] -= overlap[:, None] * inverse[own]
    return _model(columns, inverse, reading, diseases, cross)


def _fit_others(design: _Design, gram: np.ndarray, cross: np.ndarray) -> _Model:
    size, _, others, _ = design.columns
    columns = np.arange(design.width) if len(others) else size
    inverse = _ridge_inverse(gram, columns, len(size))
    return _model(columns, inverse, inverse[others], others, cross)


def _model(
    columns: np.ndarray,
    inverse: np.ndarray,
    reading: np.ndarray,
    scored: np.ndarray,
    cross: np.ndarray,
) -> _Model:
    return _Model(
        columns=columns,
        coefficients=(inverse @ cross[columns]).astype(np.float32),
        reading=reading.astype(np.float32),
        score=reading @ cross[columns],
        imprecision=reading[np.arange(len(scored)), scored],
        scored=scored,
    )


def _ridge_inverse(gram: np.ndarray, columns: np.ndarray, free: int) -> np.ndarray:
    """The first `free` columns are penalised only enough to bear being constant or repeated."""
    block = gram[np.ix_(columns, columns)]
    penalty = np.where(np.arange(len(columns)) < free, 1e-4 * gram[0, 0], SHRINKAGE)
    penalty[0] = 0
    block[np.diag_indices_from(block)] += penalty
    return linalg.inv(block, overwrite_a=True)
