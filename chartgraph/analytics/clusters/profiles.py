"""Who has each cluster: the patients' attributes, with effect sizes and corrected tests."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import special, stats

from chartgraph.analytics.clusters.counts import any_of, sum_rows
from chartgraph.analytics.clusters.partition import membership
from chartgraph.analytics.clusters.result import Clustering
from chartgraph.analytics.statistics import corrected_q, normal_interval
from chartgraph.errors import ChartgraphError

MAX_LEVELS = 20
FEW_VALUES = 6  # a number with no more values than this, such as a stage, is a category
MIN_GROUP = 5
PROFILE_COLUMNS = [
    "cluster", "patients", "attribute", "level", "count", "percent", "mean", "sd",
    "odds_ratio", "low", "high", "p", "q",
]  # fmt: skip
CONTRAST_COLUMNS = [
    "cluster", "other", "attribute", "patients", "other_patients",
    "test", "statistic", "effect", "effect_size", "p", "q",
]  # fmt: skip


def who_has(found: Clustering, symptoms_to_have: int) -> np.ndarray:
    """Patients by clusters: True for that many of its symptoms, or all of a smaller cluster's."""
    members = membership(found.labels)
    held = any_of(sum_rows(found.counts.held, found.counts.patient)) @ members
    return held >= np.minimum(symptoms_to_have, members.sum(axis=0))


def as_variable(values: pd.Series) -> pd.Series:
    """A measurement as floats, or a category as text, with blanks kept."""
    numbers = pd.to_numeric(values.astype(str), errors="coerce")
    if numbers.count() == values.count():
        if numbers.nunique() > FEW_VALUES or values.name == "age":
            return numbers.astype(float)
        return numbers.map("{:.15g}".format, na_action="ignore").astype(object)
    if values.dropna().astype(str).nunique() > MAX_LEVELS:
        raise ChartgraphError(
            f"The attribute {values.name} has more than {MAX_LEVELS} values and is not a number. "
            "Give --by one with fewer."
        )
    return values.map(str, na_action="ignore").astype(object)


def profile(has: np.ndarray, attributes: pd.DataFrame, notes: np.ndarray | None) -> pd.DataFrame:
    """Each cluster's patients against the rest, by logistic regression, adjusted for `notes`.

    The odds ratio is for a level against all others, or for one standard deviation more.
    """
    covariates = _chart_length(np.ones(len(has)) if notes is None else notes)
    rows = []
    for cluster, inside in enumerate(has.T, 1):
        group = {"cluster": cluster, "patients": inside.sum()}
        if attributes.columns.empty:
            rows.append(group)
        for name, values in attributes.items():
            known = values.notna().to_numpy()
            for summary, predictor in _predictors(values[known], inside[known]):
                effect = logistic_effect(inside[known], predictor, covariates[known])
                rows.append(group | {"attribute": name} | summary | effect)
    return _with_q(rows, PROFILE_COLUMNS)


def _chart_length(notes: np.ndarray) -> np.ndarray:
    """A constant, and a line in log notes that may bend at five places."""
    length = np.log(notes)
    knots = np.unique(np.quantile(length, [0, 0.2, 0.4, 0.6, 0.8, 0.95]))
    return np.column_stack([np.ones(len(notes)), np.maximum(length[:, None] - knots, 0)])


def _predictors(
    values: pd.Series, inside: np.ndarray
) -> Iterator[tuple[dict[str, Any], np.ndarray]]:
    if values.dtype == float:
        own = values[inside]
        standard = ((values - values.mean()) / values.std()).fillna(0).to_numpy()
        yield {"count": len(own), "mean": own.mean(), "sd": own.std()}, standard
        return
    levels = sorted(values.unique())
    for level in ["True"] if levels == ["False", "True"] else levels:
        chosen = values == level
        share = {"count": chosen[inside].sum(), "percent": 100 * chosen[inside].mean()}
        yield {"level": level} | share, chosen.to_numpy(float)


def logistic_effect(
    outcome: np.ndarray, predictor: np.ndarray, covariates: np.ndarray
) -> dict[str, float]:
    """The odds ratio with Wald's interval, and the likelihood-ratio test; nothing if too few."""
    if min(outcome.sum(), (~outcome).sum(), (predictor != 0).sum()) < MIN_GROUP:
        return {}
    if np.ptp(predictor) == 0:
        return {}
    _, _, without = _logistic(outcome, covariates)
    weights, covariance, deviance = _logistic(outcome, np.column_stack([predictor, covariates]))
    effect = {"p": stats.chi2.sf(without - deviance, 1)}
    error = np.sqrt(covariance[0, 0])
    if error > 10:  # the predictor separates the groups, and the odds ratio has no bound
        return effect
    low, high = np.exp(normal_interval(weights[0], error))
    return effect | {"odds_ratio": np.exp(weights[0]), "low": low, "high": high}


def _logistic(outcome: np.ndarray, design: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """Newton's method. The slight ridge keeps it finite where everyone has the outcome."""
    weights, ridge = np.zeros(design.shape[1]), 1e-4
    for _ in range(50):
        fitted = special.expit(design @ weights)
        curvature = (design.T * (fitted * (1 - fitted))) @ design + ridge * np.eye(len(weights))
        step = np.linalg.solve(curvature, (outcome - fitted) @ design - ridge * weights)
        weights += step / max(np.abs(step).max() / 2, 1)
        if np.abs(step).max() < 1e-6:
            break
    deviance = -2 * special.log_expit(np.where(outcome, 1, -1) * (design @ weights)).sum()
    return weights, np.linalg.inv(curvature), deviance


def contrasts(has: np.ndarray, attributes: pd.DataFrame) -> pd.DataFrame:
    """The paper's tests: each two clusters, without the patients in both, and not adjusted."""
    rows = []
    for first, second in combinations(range(has.shape[1]), 2):
        for name, values in attributes.items():
            one = values[has[:, first] & ~has[:, second]].dropna()
            other = values[has[:, second] & ~has[:, first]].dropna()
            row = {"cluster": first + 1, "other": second + 1, "attribute": name}
            row |= {"patients": len(one), "other_patients": len(other)}
            if min(len(one), len(other)) >= MIN_GROUP and pd.concat([one, other]).nunique() > 1:
                row |= (_t_test if values.dtype == float else _chi_squared)(one, other)
            rows.append(row)
    return _with_q(rows, CONTRAST_COLUMNS)


def _t_test(one: pd.Series, other: pd.Series) -> dict[str, Any]:
    t, p = stats.ttest_ind(one, other)
    size = t * np.sqrt(1 / len(one) + 1 / len(other))
    return {"test": "t", "statistic": t, "effect": "Cohen's d", "effect_size": size, "p": p}


def _chi_squared(one: pd.Series, other: pd.Series) -> dict[str, Any]:
    table = pd.concat([one.value_counts(), other.value_counts()], axis=1).fillna(0)
    statistic, p, *_ = stats.chi2_contingency(table, correction=False)
    size = np.sqrt(statistic / (len(one) + len(other)))
    return {
        "test": "chi-squared",
        "statistic": statistic,
        "effect": "Cramér's V",
        "effect_size": size,
        "p": p,
    }


def _with_q(rows: list[dict[str, Any]], columns: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(q=corrected_q(table["p"]))
