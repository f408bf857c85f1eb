import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.proportion import proportion_confint

from chartgraph.analytics.review import (
    clustered_share,
    cohen_kappa,
    draw_mentions,
    weighted_share,
    wilson,
)
from chartgraph.api.review_rows import Found, Note, passage_rows


@given(st.integers(0, 200), st.integers(1, 200))
def test_wilson_agrees_with_statsmodels(hits, misses):
    size = hits + misses
    expected = proportion_confint(hits, size, method="wilson")
    assert wilson(hits / size, size)[1:] == pytest.approx(expected, abs=1e-9)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc"))))
def test_kappa_agrees_with_scikit_learn(pairs):
    first, second = map(pd.Series, zip(("a", "b"), *pairs, strict=True))
    kappa, low, high = cohen_kappa(first, second)
    assert kappa == pytest.approx(cohen_kappa_score(first, second), abs=1e-9)
    assert -1 <= low <= kappa <= high <= 1


@given(st.lists(st.tuples(*[st.integers(0, 5)] * 3), min_size=1), st.integers(0, 40))
def test_a_draw_is_full_and_has_no_repeats(rows, size):
    counts = np.array(rows)
    drawn = draw_mentions(counts, size, np.random.default_rng(0))
    assert len(set(drawn)) == len(drawn) == min(size, counts.sum())
    assert all(0 <= number < counts[note, status] for note, status, number in drawn)


def test_recall_intervals_hold_when_misses_come_together():
    rng = np.random.default_rng(0)
    covered = []
    for _ in range(1000):
        totals = rng.integers(5, 40, 20)
        _, low, high = clustered_share(rng.binomial(totals, rng.beta(4, 1, 20)), totals)
        covered.append(low <= 0.8 <= high)
    assert 0.93 <= np.mean(covered) <= 0.98


def test_overall_precision_counts_each_status_by_how_common_it_is():
    hits, weights = pd.Series([True] * 10 + [False] * 10), pd.Series([9] * 10 + [1] * 10)
    assert weighted_share(hits, weights)[0] == pytest.approx(0.9)


@given(st.integers(1, 900), st.sampled_from([" ", ". ", "\n"]))
def test_passages_hold_each_mention_once_and_whole(count, gap):
    text, step = f"knee pain{gap}" * count, 9 + len(gap)
    mentions = [Found(at, at + 9, "knee pain", "present") for at in range(0, len(text), step)]
    rows = list(passage_rows(Note("1", text, mentions), "symptom"))
    assert [row["count"] for row in rows] == [row["text"].count("[[knee pain]]") for row in rows]
    assert sum(row["count"] for row in rows) == count
