import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from chartgraph.analytics import statistics


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.floats(0, 1), min_size=1, max_size=30))
def test_q_agrees_with_statsmodels_and_skips_untested(p):
    q = statistics.corrected_q([np.nan, *p])
    assert np.isnan(q[0])
    assert q[1:] == pytest.approx(multipletests(p, method="fdr_bh")[1])


def test_normal_p_and_interval_agree_with_scipy():
    assert statistics.two_sided_p(-2.5) == pytest.approx(2 * stats.norm.sf(2.5))
    assert statistics.normal_interval(3, 2) == pytest.approx(stats.norm.interval(0.95, 3, 2))


def test_permutation_p_counts_ties_and_the_data():
    assert statistics.permutation_p(0.1 + 0.2, [0.3, 0.1, 0.5, 0.0]) == pytest.approx(3 / 5)
