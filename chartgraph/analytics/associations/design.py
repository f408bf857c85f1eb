"""The days of a cohort as sums of products, so that no table of days is ever whole in memory.

The columns are, in order: the size of the chart, the diseases near the day, the other features
near it, and the diseases that are anywhere in the chart.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from chartgraph.analytics.associations.days import Days, ones, summing

# Patients are worked through in this many random groups, whose spread gives the intervals.
GROUPS = 30
# The commonest diseases are also adjusted for on days whose notes do not name them.
CHART_WIDE_DISEASES = 500


class Sums(NamedTuple):
    """X'WX and X'WY, for columns X, weights W and symptoms Y. The first column is all ones."""

    gram: np.ndarray
    cross: np.ndarray

    @property
    def prevalence(self) -> np.ndarray:
        return self.cross[0] / self.gram[0, 0]

    @property
    def variance(self) -> np.ndarray:
        """Of each symptom; above zero even for one that every day has."""
        return np.maximum(self.prevalence * (1 - self.prevalence), 1 / (self.gram[0, 0] + 4))


class Model(NamedTuple):
    """The columns of one regression."""

    size: np.ndarray
    scored: np.ndarray
    controls: np.ndarray
    # Scored x (scored and controls): what each is not adjusted for, being the same thing again.
    # That is its own chart-wide column, and any ancestor or kind of it.
    spared: np.ndarray

    @property
    def columns(self) -> np.ndarray:
        return np.concatenate([self.scored, self.controls, self.size])


@dataclass(frozen=True)
class Design:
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
    ) -> "Design":
        # A day with a long problem list says little about any one disease on it.
        listed = np.concatenate(
            [days.near(rows)[:, diseases].sum(axis=1) for rows in days.groups(GROUPS)]
        )
        focus = (1 + listed) ** -0.5
        # A long chart says more than a short one, but far less than as many separate patients.
        weight = np.bincount(days.patient)[days.patient] ** -0.5 * focus / focus.mean()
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
    def width(self) -> int:
        return self.size.shape[1] + len(self.features) + len(self.chart_wide)

    def models(self, kin: np.ndarray) -> list[Model]:
        """One for the diseases and one for the other features, where there are any.

        Diseases are adjusted for each other but not for the rest, since a drug would take the
        credit for the symptoms of the disease that it treats. The rest are adjusted for everything.
        `kin` is features x features: the same concept or its ancestor, in the same role.
        """
        widths = [self.size.shape[1], self.diseases, len(self.features) - self.diseases]
        size, diseases, others, chart_wide = np.split(np.arange(self.width), np.cumsum(widths))
        feature_of = np.concatenate([size * 0, np.arange(len(self.features)), self.chart_wide])

        def model(scored: np.ndarray, *controls: np.ndarray) -> Model:
            spared = kin[
                np.ix_(feature_of[scored], feature_of[np.concatenate([scored, *controls])])
            ]
            np.fill_diagonal(spared, False)
            return Model(size, scored, np.concatenate(controls), spared)

        both = model(diseases, chart_wide), model(others, chart_wide, diseases)
        return [each for each in both if len(each.scored)]

    def sums(self, rows: slice) -> Sums:
        """For one group of patients."""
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
        return Sums(gram, cross)
