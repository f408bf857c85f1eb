"""The table of pairs: counts, odds ratios and corrected tests."""

import numpy as np
import pandas as pd

from chartgraph.analytics.clusters.baseline import MODEL_ERROR, standard_error
from chartgraph.analytics.clusters.counts import Counts, any_of, sum_rows, together
from chartgraph.analytics.clusters.evidence import TINY, Evidence
from chartgraph.analytics.statistics import corrected_q, normal_interval, two_sided_p


def adjusted_edges(counts: Counts, evidence: Evidence) -> pd.DataFrame:
    """The odds ratio of the observed table over that of the table which chance would give."""
    both, units = evidence.tally.both, evidence.tally.units
    first, second = np.diag(both)[:, None], np.diag(both)[None, :]
    excess = evidence.excess.sum(axis=0, dtype=float)
    expected = np.clip(
        both - excess, np.maximum(first + second - units, 0), np.minimum(first, second)
    )
    seen, chance = _cells(both, first, second, units), _cells(expected, first, second, units)
    # Woolf's variance, scaled by how far that of chance is from a plain table's.
    error = standard_error(evidence)
    variance = _woolf(seen + 0.5) * (evidence.variance + 0.5) * _woolf(chance + 0.5)
    if evidence.unit != "patient":
        # Notes of one patient are not independent: believe the folds where they show more.
        error = np.maximum(error, np.sqrt(evidence.spread))
        variance = np.maximum(variance, evidence.spread * _woolf(seen + 0.5) ** 2)
    return _table(
        counts,
        observed=both,
        expected=expected,
        log_odds=_log_odds(seen + 0.5) - _log_odds(chance + 0.5),
        variance=variance + MODEL_ERROR**2,
        correlation=(both - expected) * units / _margins(seen),
        p=two_sided_p(excess / error),
    )


def crude_edges(
    counts: Counts,
    asked: np.ndarray | None = None,
    correlation: np.ndarray | None = None,
    repeats: np.ndarray | float = 1.0,
) -> pd.DataFrame:
    """Plain two-by-two tables of notes, tested by chi-squared or by the `correlation` given.

    `asked` is notes by symptoms, False for a blank. `repeats` is the design effect.
    """
    both = together(counts.held)
    if asked is None:
        first, units = np.diag(both)[:, None], np.array(counts.held.shape[0])
    else:
        first, units = counts.held.T @ asked.astype(float), asked.T @ asked.astype(float)
    seen = _cells(both, first, first.T, units)
    expected = first * first.T / np.maximum(units, 1)
    if correlation is None:
        correlation = (both - expected) * units / _margins(seen)
    seen = seen + 0.5 * (seen == 0).any(axis=0)
    return _table(
        counts,
        observed=both,
        expected=expected,
        log_odds=_log_odds(seen),
        variance=_woolf(seen) * repeats,
        correlation=correlation,
        p=two_sided_p(correlation * np.sqrt(units / repeats)),
    )


def _cells(
    both: np.ndarray, first: np.ndarray, second: np.ndarray, units: np.ndarray | int
) -> np.ndarray:
    return np.array([both, first - both, second - both, units - first - second + both], dtype=float)


def _log_odds(cells: np.ndarray) -> np.ndarray:
    return np.log(cells[0] * cells[3] / (cells[1] * cells[2]))


def _woolf(cells: np.ndarray) -> np.ndarray:
    return (1 / cells).sum(axis=0)


def _margins(cells: np.ndarray) -> np.ndarray:
    both, first, second, neither = cells
    return np.sqrt((both + first) * (both + second) * (neither + first) * (neither + second)) + TINY


def _table(counts: Counts, **matrices: np.ndarray) -> pd.DataFrame:
    """One row for each pair that a patient holds. The q-values allow for all pairs, held or not."""
    pairs = np.nonzero(np.triu(counts.pairable))
    matrices["notes"] = together(counts.held)
    matrices["patients"] = together(any_of(sum_rows(counts.held, counts.patient)))
    edges = pd.DataFrame({name: matrix[pairs] for name, matrix in matrices.items()})
    log_odds = edges.pop("log_odds")
    low, high = normal_interval(log_odds, np.sqrt(edges.pop("variance")))
    edges = edges.assign(
        first=pairs[0],
        second=pairs[1],
        odds_ratio=np.exp(log_odds),
        low=np.exp(low),
        high=np.exp(high),
        q=corrected_q(edges.pop("p")),
    )
    return edges[edges["patients"] > 0].reset_index(drop=True)
