"""Surveys: graded answers with blanks, and no wordy notes to allow for."""

import numpy as np
import pandas as pd

from chartgraph.analytics.clusters.counts import Counts, together
from chartgraph.analytics.clusters.edges import crude_edges
from chartgraph.analytics.clusters.evidence import TINY, Evidence, Tally, given_total
from chartgraph.analytics.clusters.within import allow_for_repeats
from chartgraph.analytics.corpus import Corpus

SURVEY_SOURCE = "survey"
# The standard deviation of an even yes or no: excess over variance is then a log odds ratio.
_SCALE = 0.5


def is_survey(corpus: Corpus) -> bool:
    return corpus.source == SURVEY_SOURCE


def _answers(corpus: Corpus, counts: Counts) -> pd.DataFrame:
    """Forms by items: the grade, or NaN for a blank. Rows keep their positions among the notes."""
    mentions = corpus.mentions[corpus.mentions["concept"].isin(counts.positions)]
    grade = mentions["grade"].fillna((mentions["status"] == "present").astype(float))
    table = grade.groupby([mentions["note"], mentions["concept"]]).max().unstack()
    return table.reindex(columns=counts.positions).astype(float)


def across_forms(corpus: Corpus, counts: Counts, fold: np.ndarray) -> Evidence:
    """Covariances of ranks, beyond how much a patient complains of everything."""
    grades = _answers(corpus, counts)
    ranks = grades.rank()
    scores = ((ranks - ranks.mean()) / (ranks.std(ddof=0) + TINY)).fillna(0).to_numpy()
    answered = (grades.notna() & (grades.nunique() > 1)).to_numpy(dtype=float)
    scores = scores * _SCALE
    residuals, pull = given_total(scores)
    chance = (scores.T @ scores - residuals.T @ residuals) / len(scores) - np.outer(pull, pull)
    pairs = answered.T @ answered
    chance *= len(scores) / np.maximum(pairs, 1)
    patient = counts.patient[grades.index]
    in_fold = [fold[patient] == number for number in range(fold.max() + 1)]
    excess = np.array(
        [
            scores[rows].T @ scores[rows] - chance * (answered[rows].T @ answered[rows])
            for rows in in_fold
        ],
        dtype=np.float32,
    )
    variance = information = pairs * _SCALE**4 * counts.pairable
    if len(patient) > len(set(patient)):
        variance = allow_for_repeats(variance, excess)
    lean = (chance * pairs * counts.pairable).sum(axis=1) / (variance.sum(axis=1) + 1)
    return Evidence(
        "form", excess, variance, information, Tally(len(grades), together(counts.held)), lean
    )


def survey_edges(corpus: Corpus, counts: Counts, evidence: Evidence) -> pd.DataFrame:
    """Spearman's correlation of the grades, and the odds ratio of having each item at all."""
    grades = _answers(corpus, counts)
    asked = grades.reindex(range(len(corpus.notes))).notna().to_numpy()
    repeats = np.maximum(evidence.variance / (evidence.information + TINY), 1)
    return crude_edges(counts, asked, grades.corr("spearman").fillna(0).to_numpy(), repeats)
