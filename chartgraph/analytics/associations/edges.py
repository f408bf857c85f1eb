"""The pairs that two or more patients show, with their scores and the patients behind them."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse, special

from chartgraph.analytics.associations.days import Days, incidence, ones, spans, summing, within
from chartgraph.analytics.associations.design import GROUPS, Design
from chartgraph.analytics.associations.evidence import MIN_PATIENTS, Evidence
from chartgraph.analytics.associations.regression import estimate_effects
from chartgraph.analytics.concepts import related
from chartgraph.analytics.corpus import Corpus
from chartgraph.analytics.statistics import SIGNIFICANCE, corrected_q

_AMPLE_PATIENTS = 50
_OTHER_ROLES = ("medication", "family", "social")


class _Counts(NamedTuple):
    """Patients, as features x symptoms. `before` and `after` are filled for drugs alone."""

    together: np.ndarray
    before: np.ndarray
    after: np.ndarray


def associate(corpus: Corpus, evidence: Evidence, days: Days) -> pd.DataFrame:
    """One row a pair, best first within each role. Concepts are positions in the corpus.

    Columns: role, source, target, score, low, high, patients, q, supported, and for drugs
    before, after and order.
    """
    diseases, others = evidence.having("disease"), evidence.having(*_OTHER_ROLES)
    symptoms = evidence.having("symptom")
    features = np.concatenate([diseases, others])
    role = evidence.features["role"].to_numpy()[features]
    concept = evidence.features["concept"].to_numpy()
    counts = _count_patients(days, features, role == "medication", symptoms)
    kin = related(corpus.concepts, concept[features], concept[features]) & (role[:, None] == role)
    effects = estimate_effects(Design.of(days, diseases, others, symptoms), kin, counts.together)
    allowed = ~related(corpus.concepts, concept[features], concept[symptoms])

    # Pairs that too few patients show were tried too, so they count towards the correction.
    # Rare concepts can hardly reach significance, so they are given less of its allowance.
    reach = np.minimum(evidence.features["patients"].to_numpy(), _AMPLE_PATIENTS)
    allowance = np.outer(reach[features], reach[symptoms])
    q = np.ones_like(effects.p)
    for name in set(role):
        tried = allowed & (role == name)[:, None]
        weighted = effects.p[tried] * allowance[role == name].mean() / allowance[tried]
        q[tried] = np.maximum(corrected_q(np.minimum(weighted, 1)), effects.p[tried])

    pair = row, column = np.nonzero(allowed & (counts.together >= MIN_PATIENTS))
    edges = pd.DataFrame({
        "role": pd.Categorical(role, ["disease", *_OTHER_ROLES])[row],
        "source": concept[features][row],
        "target": concept[symptoms][column],
        "score": effects.score[pair],
        "low": effects.low[pair],
        "high": effects.high[pair],
        "patients": counts.together[pair],
        "q": q[pair],
        # With few patients the interval can still reach zero where q is small.
        "supported": (q[pair] < SIGNIFICANCE) & (effects.low[pair] > 0),
        "before": pd.array(counts.before[pair], "Int32"),
        "after": pd.array(counts.after[pair], "Int32"),
    })  # fmt: skip
    edges["order"] = _usual_order(counts.before[pair], counts.after[pair], edges["supported"])
    edges.loc[edges["role"] != "medication", ["before", "after", "order"]] = None
    return edges.sort_values(["role", "score"], ascending=[True, False], ignore_index=True)


def _count_patients(
    days: Days, features: np.ndarray, is_drug: np.ndarray, symptoms: np.ndarray
) -> _Counts:
    counts = _Counts(*np.zeros((3, len(features), len(symptoms)), np.int32))
    drugs = features[is_drug]
    for rows in days.groups(GROUPS):
        time, patient, noted = days.time[rows], days.patient[rows], days.noted[rows]
        outcome = noted[:, symptoms]

        feature, covered = _days_of_each_case(days.near(rows)[:, features], patient)
        counts.together[:] += _totals(feature, ones(covered @ outcome), len(features))

        drug, taken = _days_of_each_case(noted[:, drugs], patient)
        start = time[taken.indices[taken.indptr[:-1]]]
        before, by_then, by_the_end = (
            ones(spans(*within(time, start, -days.window, end), len(time)) @ outcome)
            for end in (-1, 0, days.window)
        )
        counts.before[is_drug] += _totals(drug, before, len(drugs))
        counts.after[is_drug] += _totals(drug, by_the_end - by_then, len(drugs))
    return counts


def _days_of_each_case(
    marked: sparse.csr_array, patient: np.ndarray
) -> tuple[np.ndarray, sparse.csr_array]:
    """A case is one feature of one patient: each case's feature, and cases x days."""
    by_feature = marked.tocsc()
    day = by_feature.indices
    feature = np.repeat(np.arange(marked.shape[1]), np.diff(by_feature.indptr))
    opens = (np.diff(feature, prepend=-1) != 0) | (np.diff(patient[day], prepend=-1) != 0)
    return feature[opens], incidence(opens.cumsum() - 1, day, (opens.sum(), len(patient)))


def _totals(feature: np.ndarray, cases: sparse.csr_array, features: int) -> np.ndarray:
    return (summing(feature, features) @ cases).toarray().astype(np.int32)


def _usual_order(before: np.ndarray, after: np.ndarray, supported: pd.Series) -> pd.Categorical:
    """A sign test of whether the symptom tends to come before or after the drug's first mention."""
    tested = supported.to_numpy() & (before + after > 0)
    p = 2 * special.bdtr(np.minimum(before, after)[tested], (before + after)[tested], 0.5)
    clear = tested.copy()
    clear[tested] = corrected_q(np.minimum(p, 1)) < SIGNIFICANCE
    order = np.select([~clear, before > after], [0, 1], 2)
    return pd.Categorical.from_codes(order, ["unclear", "before", "after"])
