"""Across patients: do those who have one symptom have the other, given how full a chart is?"""

from collections.abc import Iterator

import numpy as np

from chartgraph.analytics.clusters.counts import Counts, sum_rows
from chartgraph.analytics.clusters.evidence import TINY, Evidence, Tally, given_total

MIN_STRATUM = 40
MAX_STRATA = 12  # of chart lengths, and of symptom totals within each
NEARLY_ALL = 0.9


def across_patients(counts: Counts, fold: np.ndarray, graded: bool = False) -> Evidence:
    """Compare patients with about as many notes and as many symptoms.

    A patient has a symptom or not; if `graded`, it counts for more the more notes report it.
    """
    notes = sum_rows(counts.fresh, counts.patient).toarray()
    bands = list(_strata(np.bincount(counts.patient), 5 * MIN_STRATUM))
    has = _has_symptom(notes, bands)
    scores = np.log2(1 + notes, dtype=np.float32) if graded else has
    totals = has.sum(axis=1)
    strata = []
    for band in bands:
        # Given its total, a chart with one symptom says nothing about pairs.
        band = band[(scores[band] > 0).sum(axis=1) > 1]
        strata += [band[rows] for rows in _strata(totals[band], MIN_STRATUM)]
    excess, variance = _stratified_excess(scores, strata, fold)
    tally = Tally(len(has), (has.T @ has).astype(int))
    variance *= counts.pairable
    return Evidence("patient", excess, variance, variance, tally, _lean(scores, bands))


def across_chart_sizes(counts: Counts, fold: np.ndarray, characters: np.ndarray) -> Evidence:
    """Mantel-Haenszel by notes and characters: for symptoms too few to show who is wordy."""
    bands = list(_strata(np.bincount(counts.patient), 5 * MIN_STRATUM))
    has = _has_symptom(sum_rows(counts.fresh, counts.patient).toarray(), bands)
    centred, variance = has.copy(), np.zeros(counts.pairable.shape)
    for band in bands:
        for rows in _strata(characters[band], MIN_STRATUM):
            centred[band[rows]] -= has[band[rows]].mean(axis=0)
            own = has[band[rows]].var(axis=0)
            variance += np.outer(own, own) * len(rows) ** 2 / max(len(rows) - 1, 1)
    tally = Tally(len(has), (has.T @ has).astype(int))
    excess = _fold_products(centred, fold)
    return Evidence("patient", excess, variance, variance, tally, np.zeros(len(variance)))


def _fold_products(scores: np.ndarray, fold: np.ndarray) -> np.ndarray:
    parts = (scores[fold == number] for number in range(fold.max() + 1))
    return np.array([part.T @ part for part in parts])


def _lean(scores: np.ndarray, bands: list[np.ndarray]) -> np.ndarray:
    covariance, scale = np.zeros((2, scores.shape[1]))
    for band in bands:
        centred = scores[band] - scores[band].mean(axis=0)
        own = (centred**2).mean(axis=0)
        covariance += centred.sum(axis=1) @ centred - len(band) * own
        scale += len(band) * own * (own.sum() - own)
    return covariance / (scale + 1)


def _has_symptom(notes: np.ndarray, bands: list[np.ndarray]) -> np.ndarray:
    """Where nearly everyone has had a symptom, having it means more often than most."""
    has = (notes > 0).astype(np.float32)
    for band in bands:
        usual = np.median(notes[band], axis=0)
        saturated = (has[band].mean(axis=0) > NEARLY_ALL) & (usual > 1)
        has[band] = notes[band] > usual * saturated
    return has


def _strata(values: np.ndarray, smallest: int) -> Iterator[np.ndarray]:
    """Rows in runs of neighbouring values. Equal values stay together."""
    smallest = max(smallest, len(values) // (2 * MAX_STRATA))
    order = np.argsort(values, kind="stable")
    start = 0
    for end in (np.flatnonzero(np.diff(values[order])) + 1).tolist():
        if min(end - start, len(values) - end) >= smallest:
            yield order[start:end]
            start = end
    if len(values):
        yield order[start:]


def _stratified_excess(
    scores: np.ndarray, strata: list[np.ndarray], fold: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    size = scores.shape[1]
    residuals, pulls = np.zeros_like(scores), np.zeros_like(scores)
    variance = np.zeros((size, size))
    for rows in strata:
        mean = scores[rows].mean(axis=0, dtype=float)
        residual, pull = given_total(scores[rows] - mean)
        residuals[rows], pulls[rows] = residual, pull
        own = (residual**2).mean(axis=0)
        # With few symptoms a chart there is less room for a pair, and so less variance.
        room = np.clip(1 - np.outer(pull, pull) / (np.outer(mean, mean) + TINY), 0, 1)
        variance += len(rows) * np.outer(own, own) * room
    return _fold_products(np.vstack([residuals, pulls]), np.tile(fold, 2)), variance
