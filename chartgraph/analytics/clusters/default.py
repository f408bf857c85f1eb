"""The default recipe: co-occurrence against chance, a test for structure, and resampling."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from chartgraph.analytics.clusters import survey
from chartgraph.analytics.clusters.across import across_chart_sizes, across_patients
from chartgraph.analytics.clusters.baseline import level_for_edges
from chartgraph.analytics.clusters.counts import Counts, count_symptoms
from chartgraph.analytics.clusters.edges import adjusted_edges
from chartgraph.analytics.clusters.evidence import Evidence, deal_folds
from chartgraph.analytics.clusters.network import STRUCTURE_ALPHA, divide, structure_p
from chartgraph.analytics.clusters.partition import embed
from chartgraph.analytics.clusters.result import Clustering
from chartgraph.analytics.clusters.settings import DefaultSettings
from chartgraph.analytics.clusters.stability import resample, stable_part
from chartgraph.analytics.clusters.structure import Agreement, agreement
from chartgraph.analytics.clusters.within import time_units, within_patients
from chartgraph.analytics.corpus import Corpus
from chartgraph.errors import NotEnoughDataError

DIMENSIONS = 32
MIN_PATIENTS = 20  # with fewer, resampling them says nothing, and only edges are given
MIN_SYMPTOMS = 4  # with fewer, their totals cannot tell a wordy note from an association
LONG_CHART = 20  # notes; with no signal either way, edges in longer charts are counted in time


def find_clusters(corpus: Corpus, settings: DefaultSettings, seed: int = 0) -> Clustering:
    rng = np.random.default_rng(seed)
    counts = choose_symptoms(corpus, settings)
    fold = deal_folds(len(corpus.patients), rng)
    levels, weights, tried = _weigh(corpus, counts, fold, settings.unit)
    enough = len(corpus.patients) >= MIN_PATIENTS and len(counts.symptoms) >= MIN_SYMPTOMS
    p = structure_p(levels, weights, tried, rng) if enough else 1.0
    network, labels = divide(levels, weights)
    if p <= STRUCTURE_ALPHA and labels.max() >= 0:
        resampled = resample(network.folds, network.noise, settings.resamples, rng)
    else:
        labels = np.full(len(labels), -1)
        resampled = np.empty((0, len(labels)), dtype=int)
    labels, *stability = stable_part(labels, resampled)
    main = levels[int(weights.argmax())]
    details: dict[str, Any] = {
        "unit": main.unit,
        "weights": {level.unit: w**2 for level, w in zip(levels, weights, strict=True)},
        "structure_p": p,
        "resampled_k": np.bincount(resampled.max(axis=1) + 1),
    }
    edges = _edges(corpus, counts, fold, main, labels)
    embedding = embed(network.z, DIMENSIONS)
    return Clustering(counts, edges, embedding, labels, details, *stability)


def choose_symptoms(corpus: Corpus, settings: DefaultSettings) -> Counts:
    # A small study would otherwise have no edges to show.
    fewest = min(settings.min_patients, max(len(corpus.patients) // 10, 2))
    if settings.min_patients != DefaultSettings.min_patients:
        fewest = settings.min_patients
    counts = count_symptoms(corpus, fewest, settings.max_symptoms)
    if not counts.pairable.any() or len(corpus.patients) < 2:
        raise NotEnoughDataError(
            f"Clusters need at least two symptoms that {max(fewest, 2)} or more patients each "
            "report. Load more notes, or widen the study."
        )
    return counts


def _weigh(
    corpus: Corpus, counts: Counts, fold: np.ndarray, unit: str
) -> tuple[list[Evidence], np.ndarray, list[Agreement]]:
    """The best count across patients and the best within charts, their weights, and all tried."""
    best: dict[bool, tuple[float, Evidence]] = {}
    tried = []
    for evidence in _candidates(corpus, counts, fold, unit):
        tried.append(agreement(evidence))
        across = evidence.unit == "patient"
        if across not in best or tried[-1].signal > best[across][0]:
            best[across] = tried[-1].signal, evidence
    if not best:
        raise NotEnoughDataError(
            f"Counting by {unit} needs patients with notes in several such units. "
            "Leave the unit to be chosen."
        )
    weights = np.array([signal for signal, _ in best.values()])
    if not weights.any():
        weights[-1 if len(corpus.notes) > LONG_CHART * len(corpus.patients) else 0] = 1
    levels = [level for (_, level), weight in zip(best.values(), weights, strict=True) if weight]
    return levels, weights[weights > 0] / np.linalg.norm(weights), tried


def _candidates(corpus: Corpus, counts: Counts, fold: np.ndarray, unit: str) -> Iterator[Evidence]:
    """One at a time, since each is large."""
    if survey.is_survey(corpus):
        yield survey.across_forms(corpus, counts, fold)
    elif len(counts.symptoms) < MIN_SYMPTOMS:
        yield across_patients(counts, fold)
    else:
        if unit in ("auto", "patient"):
            yield across_patients(counts, fold)
            if len(corpus.notes) > len(corpus.patients):
                yield across_patients(counts, fold, graded=True)
        for name, window in time_units(corpus.notes, unit):
            yield within_patients(counts, fold, name, window)


def _edges(
    corpus: Corpus, counts: Counts, fold: np.ndarray, main: Evidence, labels: np.ndarray
) -> pd.DataFrame:
    if survey.is_survey(corpus):
        return survey.survey_edges(corpus, counts, main)
    if len(labels) < MIN_SYMPTOMS:
        characters = np.bincount(counts.patient, corpus.notes["length"])
        return adjusted_edges(counts, across_chart_sizes(counts, fold, characters))
    if main.unit == "patient":
        main = across_patients(counts, fold)  # an odds ratio needs yes or no, not grades
    return adjusted_edges(counts, level_for_edges(main, labels))
