"""Group means with other attributes held equal, and errors that take the patient as the unit.

A weighted regression of a note's measure on its group and the adjusted attributes, in which each
patient counts once in a group however many notes they have. With nothing to adjust for and each
patient in one group, a score is the mean of the patients' means and the test is Welch's, but for
the guard on small groups in `Fit.estimate`.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse, stats

from chartgraph.analytics.statistics import SIGNIFICANCE

# How many patients' worth of weight the spread of all groups gets, against a group's own.
POOLED_DEGREES = 20
PATIENTS_PER_BAND = 10
MOST_LEVELS = 100
WIDE_BANDS = 4
ROUNDING = 1e-9


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    p: float


class Design:
    """The part of the regression that is the same for every measure. Groups count from 0."""

    def __init__(self, patients: np.ndarray, groups: np.ndarray, held: pd.DataFrame) -> None:
        self.patient_of_note = pd.factorize(patients)[0]
        self.group_count = int(groups.max()) + 1
        self.cell_of_note, cells = pd.factorize(self.patient_of_note * self.group_count + groups)
        self.patient_of_cell, self.group_of_cell = np.divmod(cells, self.group_count)
        self.patient_count = int(self.patient_of_note.max()) + 1

        blocks = [_columns(held[name], groups, self.patient_count) for name in held]
        self.x = sparse.hstack([indicators(groups), *blocks], format="csr")
        weights = 1 / np.bincount(self.cell_of_note)[self.cell_of_note]
        self.weighted = sparse.csr_array(sparse.diags_array(weights) @ self.x)
        moments = (self.x.T @ self.weighted).toarray()
        self.inverse = np.linalg.pinv(moments, 1e-11, hermitian=True)
        self.strata = _strata(self.inverse @ moments, self.group_count)

        # A score is the group's expected value at its stratum's mix of the adjusted attributes.
        self.cell_means = indicators(self.cell_of_note).T @ self.weighted
        stratum_of_cell = self.strata[self.group_of_cell]
        shares = indicators(stratum_of_cell, 1 / np.bincount(stratum_of_cell)[stratum_of_cell])
        targets = (shares.T @ self.cell_means).toarray()[self.strata]
        targets[:, : self.group_count] = np.eye(self.group_count)
        self.to_scores = self.inverse @ targets.T

        loadings = self.cell_means @ self.to_scores
        self.pooled_covariance = loadings.T @ loadings
        self.patient_shares = indicators(self.patient_of_cell).T @ loadings**2
        leverage = self.cell_means.multiply(self.cell_means @ self.inverse).sum(axis=1)
        self.freedom = np.clip(1 - leverage, 0.01, 1)

    def scores_of_parts(self, parts: sparse.csr_array) -> np.ndarray:
        """For a measure cut into parts (notes by parts), each part's share of each score."""
        return (parts.T @ self.weighted) @ self.to_scores


class Fit:
    def __init__(self, design: Design, measure: np.ndarray) -> None:
        self._design = design
        totals = design.weighted.T @ measure
        self._scores = totals @ design.to_scores
        residuals = measure - design.x @ (design.inverse @ totals)
        residuals /= np.sqrt(design.freedom)[design.cell_of_note]  # the HC2 correction
        by_patient = indicators(design.patient_of_note, residuals).T @ design.weighted
        influence = by_patient @ design.to_scores
        self._covariance = influence.T @ influence
        cell_residuals = np.bincount(design.cell_of_note, residuals) / np.bincount(
            design.cell_of_note
        )
        self._pooled_variance = np.average(cell_residuals**2, weights=design.freedom)

    def estimate(self, group: int, less: int | None = None) -> Estimate:
        """A group's score, or its difference from another's."""
        design = self._design
        chosen, signs = ([group], [1.0]) if less is None else ([group, less], [1.0, -1.0])
        block = np.ix_(chosen, chosen)
        value = float(self._scores[chosen] @ signs)
        own = signs @ self._covariance[block] @ signs
        pooled = self._pooled_variance * (signs @ design.pooled_covariance[block] @ signs)
        # The fewer of the degrees of freedom with equal spreads, and with the spreads as found.
        shares = design.patient_shares[:, chosen]
        spreads = (self._covariance[block].diagonal() + ROUNDING**2) / shares.sum(axis=0)
        degrees = min(_satterthwaite(shares.sum(axis=1)), _satterthwaite(shares @ spreads))

        # Ten patients can agree by luck, above all on a rare wording. So their own spread is
        # also blended with everyone's, and the more cautious of the two readings is taken.
        blended = (degrees * own + POOLED_DEGREES * pooled) / (degrees + POOLED_DEGREES)
        errors = np.sqrt(np.maximum([own, blended], 0))
        both_degrees = [degrees, degrees + POOLED_DEGREES]
        margin = float((errors * stats.t.isf(SIGNIFICANCE / 2, both_degrees)).max())
        p = float(2 * stats.t.sf(abs(value) / (errors + ROUNDING), both_degrees).max())
        return Estimate(value, value - margin, value + margin, p)


def indicators(codes: np.ndarray, values: np.ndarray | None = None) -> sparse.csr_array:
    """A row for each code, with its value (or 1) in that code's column."""
    values = np.ones(len(codes)) if values is None else values
    return sparse.csr_array((values, codes, np.arange(len(codes) + 1)))


def _satterthwaite(shares: np.ndarray) -> float:
    """Degrees of freedom, from each patient's share of a variance."""
    return max(shares.sum() ** 2 / (shares**2).sum() - 1, 1)


def _strata(projection: np.ndarray, group_count: int) -> np.ndarray:
    """Number the sets of groups that can be compared. Most data gives one set.

    If day 1 has only admission notes, and no other day has any, no adjustment can tell the day
    from the note type. A difference can be estimated if the projection leaves it whole.
    """
    lost = (np.eye(len(projection)) - projection)[:group_count]
    alike = np.abs(lost[:, None] - lost[None]).max(axis=2) < 1e-6
    return pd.factorize(alike.argmax(axis=1))[0]


def _columns(attribute: pd.Series, groups: np.ndarray, patients: int) -> sparse.csr_array:
    """A level for each value. Numbers get narrow bands and a slope, so a step or a bend fits."""
    if not pd.api.types.is_any_real_numeric_dtype(attribute) or attribute.nunique() <= 2:
        codes = pd.factorize(attribute, use_na_sentinel=False)[0]
        by_frequency = np.argsort(np.argsort(-np.bincount(codes), kind="stable"))
        return indicators(np.minimum(by_frequency[codes], MOST_LEVELS))
    values = pd.Series(attribute.to_numpy(float, na_value=np.nan))
    bands = _bands(values, int(np.clip(patients // PATIENTS_PER_BAND, 2, MOST_LEVELS)))
    # Groups may span the same ages and still share no narrow band. Wide ones then serve.
    by_group = values.groupby(groups)
    span_the_same = by_group.quantile(0.25).max() < by_group.quantile(0.75).min()
    if span_the_same and pd.Series(groups).groupby(bands).nunique().max() <= groups.max():
        bands = _bands(values, WIDE_BANDS)
    slope = ((values - values.mean()) / values.std()).fillna(0).to_numpy()
    return sparse.hstack([indicators(bands), sparse.csr_array(slope[:, None])], format="csr")


def _bands(values: pd.Series, most: int) -> np.ndarray:
    """A band for each value if they are few, else bands of equal size; and one for no value."""
    few = values.nunique() <= most
    edges = np.unique(values.dropna() if few else values.quantile(np.arange(1, most) / most))
    return np.where(values.notna(), np.searchsorted(edges, values), len(edges) + 1)
