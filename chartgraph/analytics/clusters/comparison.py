"""Do two studies have the same symptom network?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from chartgraph.analytics.clusters import survey
from chartgraph.analytics.clusters.across import across_patients
from chartgraph.analytics.clusters.baseline import level_out
from chartgraph.analytics.clusters.counts import Counts, count_symptoms
from chartgraph.analytics.clusters.default import choose_symptoms
from chartgraph.analytics.clusters.evidence import FOLDS, TINY, Evidence, Tally, deal_folds
from chartgraph.analytics.clusters.settings import DefaultSettings
from chartgraph.analytics.clusters.structure import agreement
from chartgraph.analytics.clusters.within import time_units, within_patients
from chartgraph.analytics.corpus import Corpus
from chartgraph.analytics.statistics import permutation_p
from chartgraph.errors import NotEnoughDataError

PERMUTATIONS = 1999
MAX_SYMPTOMS = 100
MIN_VARIANCE = 2  # of a pair's count in each study; below it, the count is too skewed to compare


@dataclass(frozen=True)
class Comparison:
    unit: str
    p: float  # that the networks differ anywhere
    pairs: pd.DataFrame  # symptom, other, first_study, second_study, difference, corrected_p


def compare_networks(
    corpora: tuple[Corpus, Corpus], settings: DefaultSettings, seed: int = 0
) -> Comparison:
    """Swap the two studies within folds of patients, at random, and see what differences arise.

    A patient is in the same fold in both studies, so they may share all, some or no patients.
    Each study is first measured against its own chance, so that longer charts or commoner
    symptoms in one are no difference.
    """
    rng = np.random.default_rng(seed)
    counts = _shared_symptoms(corpora, settings)
    everyone = pd.Index(pd.concat([corpus.patients["id"] for corpus in corpora]).unique())
    fold = deal_folds(len(everyone), rng)
    first, second = (
        _by_unit(corpus, own, fold[everyone.get_indexer(corpus.patients["id"])], settings.unit)
        for corpus, own in zip(corpora, counts, strict=True)
    )
    units = [unit for unit in first if unit in second]
    # By both studies together, which says nothing of their difference.
    unit = max(units, key=lambda u: agreement(_pooled(first[u], second[u])).signal, default=None)
    if unit is None:
        raise NotEnoughDataError(f"Both studies need notes that can be counted by {settings.unit}.")
    pairs = np.nonzero(
        np.triu(np.minimum(first[unit].variance, second[unit].variance) > MIN_VARIANCE)
    )
    if not len(pairs[0]):
        raise NotEnoughDataError("No pair of symptoms is common enough in both studies to compare.")
    one, other = (_associations(own[unit])[:, pairs[0], pairs[1]] for own in (first, second))
    p, pair_p = _swap_test(_difference(first[unit], second[unit])[:, pairs[0], pairs[1]], rng)
    names = counts[0].symptoms["name"].to_numpy()
    table = pd.DataFrame(
        {
            "symptom": names[pairs[0]],
            "other": names[pairs[1]],
            "first_study": one.sum(axis=0),
            "second_study": other.sum(axis=0),
            "difference": (one - other).sum(axis=0),
            "corrected_p": pair_p,
        }
    )
    order = np.lexsort((-table["difference"].abs(), pair_p))
    return Comparison(unit, p, table.iloc[order].reset_index(drop=True))


def _shared_symptoms(corpora: tuple[Corpus, Corpus], settings: DefaultSettings) -> list[Counts]:
    if min(len(corpus.patients) for corpus in corpora) < FOLDS:
        raise NotEnoughDataError(
            f"Comparing networks needs {FOLDS} or more patients in each study."
        )
    one, other = (
        choose_symptoms(c, settings).symptoms.set_index("id")["patients"] for c in corpora
    )
    shared = (one * other).dropna().nlargest(MAX_SYMPTOMS).index
    if len(shared) < 4:
        raise NotEnoughDataError("Comparing networks needs four symptoms that both studies have.")
    counts = []
    for corpus in corpora:
        kept = corpus.concepts["id"].isin(shared).to_numpy()[corpus.mentions["concept"]]
        counts.append(
            count_symptoms(replace(corpus, mentions=corpus.mentions[kept]), 1, len(shared))
        )
    return counts


def _by_unit(corpus: Corpus, counts: Counts, fold: np.ndarray, unit: str) -> dict[str, Evidence]:
    if survey.is_survey(corpus):
        return {"form": survey.across_forms(corpus, counts, fold)}
    levels = [within_patients(counts, fold, *found) for found in time_units(corpus.notes, unit)]
    if unit in ("auto", "patient"):
        levels.insert(0, across_patients(counts, fold))
    return {evidence.unit: evidence for evidence in levels}


def _all_folds(evidence: Evidence) -> np.ndarray:
    """A study may have no patient in the last folds."""
    return np.pad(evidence.excess, ((0, FOLDS - len(evidence.excess)), (0, 0), (0, 0)))


def _pooled(one: Evidence, other: Evidence) -> Evidence:
    return replace(
        one,
        excess=_all_folds(one) + _all_folds(other),
        variance=one.variance + other.variance,
        tally=Tally(one.tally.units + other.tally.units, one.tally.both + other.tally.both),
    )


def _associations(evidence: Evidence) -> np.ndarray:
    """Each fold's part of each pair's excess over its variance: the score estimate of a log
    odds ratio, which overstates large ones.
    """
    return _all_folds(evidence) / (evidence.information + TINY)


def _difference(one: Evidence, other: Evidence) -> np.ndarray:
    """Levelled out as one, since a fit for each study would itself make them differ."""
    weights = one.variance * other.variance / (one.variance + other.variance + TINY)
    excess = (_associations(one) - _associations(other)) * weights
    return level_out(replace(_pooled(one, other), excess=excess, variance=weights)).excess


def _swap_test(differences: np.ndarray, rng: np.random.Generator) -> tuple[float, np.ndarray]:
    """The overall p, and each pair's against the largest difference of each permutation."""
    signs = rng.choice([-1.0, 1.0], (1 + PERMUTATIONS, len(differences)))
    signs[0] = 1
    scores = np.abs(signs @ differences) / (np.linalg.norm(differences, axis=0) + TINY)
    largest, overall = scores.max(axis=1), (scores**4).sum(axis=1)
    pair_p = permutation_p(scores[0], largest[1:, None])
    return float(permutation_p(overall[0], overall[1:])), pair_p
