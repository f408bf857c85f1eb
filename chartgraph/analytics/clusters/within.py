"""Within charts: do two symptoms come at the same time, given how often the patient has each?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from chartgraph.analytics.clusters.counts import Counts, any_of, sum_rows, time_windows, together
from chartgraph.analytics.clusters.evidence import TINY, Evidence, Tally, fold_variance, rank_one

WINDOW_DAYS = {"day": 1, "week": 7, "month": 30}


def time_units(notes: pd.DataFrame, wanted: str = "auto") -> Iterator[tuple[str, np.ndarray]]:
    """Each unit of time worth trying, with the number of the unit that holds each note."""
    patients, finer = notes["patient"].nunique(), len(notes)
    if finer > 1.1 * patients and wanted in ("auto", "note"):
        yield "note", np.arange(len(notes))
    for name, days in WINDOW_DAYS.items():
        if wanted not in ("auto", name) or notes["date"].isna().all():
            continue
        window = time_windows(notes, days)
        units = window.max() + 1
        if units > 1.1 * patients and (units < 0.8 * finer or wanted == name):
            finer = units
            yield name, window


def within_patients(counts: Counts, fold: np.ndarray, unit: str, window: np.ndarray) -> Evidence:
    """Each patient is their own control, so chronic symptoms and long charts cancel out."""
    held = any_of(sum_rows(counts.fresh, window))
    patient = np.zeros(held.shape[0], dtype=int)
    patient[window] = counts.patient
    size = held.shape[1]
    excess = np.empty((fold.max() + 1, size, size), dtype=np.float32)
    information, both = np.zeros((size, size)), np.zeros((size, size), dtype=int)
    crude = np.zeros((size, size))
    fold_of_unit = fold[patient]
    for number in range(len(excess)):
        rows = np.flatnonzero(fold_of_unit == number)
        observed = together(held[rows])
        expected, wordy, chance_variance = _chance(held[rows], pd.factorize(patient[rows])[0])
        excess[number] = observed - expected - wordy
        crude += observed - expected
        information += chance_variance
        both += observed
    variance = allow_for_repeats(information * counts.pairable, excess)
    lean = (crude * counts.pairable).sum(axis=1) / (variance.sum(axis=1) + 1)
    return Evidence(unit, excess, variance, information, Tally(len(patient), both), lean)


def _chance(held: sparse.csr_array, patient: np.ndarray) -> tuple[np.ndarray, ...]:
    """The pairs expected if each patient's symptoms fell at random among their own units,
    the further pairs that wordy notes bring, and the variance.
    """
    units = np.bincount(patient)[:, None]
    times = sum_rows(held, patient).toarray().astype(float)
    varying = times * (1 - times / units)
    # Wordy notes bring all symptoms together. Each patient's surplus of pairs, read from how
    # much their notes' totals vary, is shared among the symptoms that come and go.
    squares = np.bincount(patient, held.sum(axis=1) ** 2)
    surplus = squares - times.sum(axis=1) ** 2 / units[:, 0] - varying.sum(axis=1)
    shares = varying.sum(axis=1) ** 2 - (varying**2).sum(axis=1)
    wordiness = (surplus / np.maximum(shares, TINY) * (shares > TINY))[:, None]
    return (
        times.T @ (times / units),
        varying.T @ (varying * wordiness),
        varying.T @ (varying / np.maximum(units - 1, 1)),
    )


def allow_for_repeats(variance: np.ndarray, excess: np.ndarray) -> np.ndarray:
    """Scale a variance that takes units as independent, by what the folds show of each symptom."""
    weights = variance / (variance + 1)
    ratio = fold_variance(excess) / (variance + TINY)
    overall = (weights * ratio).sum() / max(weights.sum(), TINY)
    # One typical pair is added to each row, which steadies the rare symptoms.
    factor = rank_one((weights * ratio).sum(axis=1) + overall, weights + np.eye(len(weights)))
    return variance * np.outer(factor, factor)
