"""The statistics agree with scipy and statsmodels."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.spatial.distance import pdist, squareform
from statsmodels.stats.multitest import multipletests

from benchmarks.planted_clusters import as_corpus, as_survey
from chartgraph.analytics.clusters import profiles
from chartgraph.analytics.clusters.across import across_chart_sizes
from chartgraph.analytics.clusters.counts import count_symptoms
from chartgraph.analytics.clusters.default import find_clusters
from chartgraph.analytics.clusters.edges import crude_edges
from chartgraph.analytics.clusters.paper.dunn import best_clustering, dunn_index
from chartgraph.analytics.clusters.paper.grouping import group_symptoms
from chartgraph.analytics.clusters.paper.recipe import paper_clusters
from chartgraph.analytics.clusters.settings import DefaultSettings, PaperSettings
from chartgraph.analytics.clusters.stability import stabilities


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def counts_of(held):
    return count_symptoms(as_corpus(held, np.arange(len(held))), 1, 99)


def test_crude_edges(rng):
    held = rng.random((300, 4)) < rng.random((300, 1))
    edges = crude_edges(counts_of(held))
    tables = [
        pd.crosstab(held[:, e.first], held[:, e.second]).to_numpy() for e in edges.itertuples()
    ]
    for edge, table in zip(edges.itertuples(), map(sm.stats.Table2x2, tables), strict=True):
        assert (edge.odds_ratio, edge.low, edge.high) == pytest.approx(
            (table.oddsratio, *table.oddsratio_confint())
        )
        assert edge.expected == pytest.approx(table.fittedvalues[1, 1])
    p = [stats.chi2_contingency(table, correction=False).pvalue for table in tables]
    assert edges["q"].tolist() == pytest.approx(
        multipletests(p, method="fdr_bh")[1], rel=1e-6, abs=0
    )


def test_stratified_excess_is_that_of_mantel_and_haenszel(rng):
    size = np.repeat([1, 2, 3], 100)
    held = rng.random((300, 2)) < size[:, None] / 4
    evidence = across_chart_sizes(counts_of(held), np.arange(300) % 50, size)
    strata = [pd.crosstab(*held[size == own].T).to_numpy() for own in (1, 2, 3)]
    ours = evidence.excess.sum(axis=0)[0, 1] ** 2 / evidence.variance[0, 1]
    assert ours == pytest.approx(sm.stats.StratifiedTable(strata).test_null_odds().statistic, 1e-4)


def test_a_survey_edge_is_spearmans_on_the_forms_that_answer_both(rng):
    grades = pd.DataFrame(rng.integers(3, size=(200, 5)) + rng.integers(2, size=(200, 1)))
    grades = grades.mask(rng.random(grades.shape) < 0.2)
    edge, both = (
        find_clusters(as_survey(grades), DefaultSettings()).edges.iloc[0],
        grades[[0, 1]].dropna(),
    )
    assert edge["correlation"] == pytest.approx(stats.spearmanr(both).statistic)
    table = pd.crosstab(both[0] > 0, both[1] > 0)
    assert edge["odds_ratio"] == pytest.approx(stats.fisher_exact(table).statistic)


def test_logistic_effect(rng):
    design = np.column_stack([rng.random(400) < 0.4, np.ones(400), rng.normal(size=400)])
    outcome = rng.logistic(size=400) < design @ [0.7, -0.5, 1]
    full, without = (sm.Logit(outcome, columns).fit(disp=0) for columns in (design, design[:, 1:]))
    low, high = np.exp(full.conf_int()[0])
    p = stats.chi2.sf(2 * (full.llf - without.llf), 1)
    assert profiles.logistic_effect(outcome, design[:, 0], design[:, 1:]) == pytest.approx(
        {"odds_ratio": np.exp(full.params[0]), "low": low, "high": high, "p": p}, rel=1e-3
    )


def test_longer_charts_do_not_pass_for_an_attribute(rng):
    older = rng.random(3000) < 0.5
    notes = 1 + rng.poisson(np.where(older, 8, 3))
    has = (rng.binomial(notes, 0.2) >= 2)[:, None]
    attributes = pd.DataFrame({"older": profiles.as_variable(pd.Series(older))})
    assert profiles.profile(has, attributes, None)["q"][0] < 1e-9
    assert profiles.profile(has, attributes, notes)["q"][0] > 0.05


def test_long_numbers_stay_different_levels():
    sites = profiles.as_variable(pd.Series([1000001, 1000002, None]))
    assert sites.dropna().tolist() == ["1000001", "1000002"]


def test_contrasts_leave_out_patients_in_both(rng):
    has = rng.random((300, 2)) < 0.5
    people = pd.DataFrame({"age": rng.normal(60, 9, 300), "stage": rng.integers(1, 5, 300)})
    age, stage = profiles.contrasts(has, people.apply(profiles.as_variable)).itertuples()
    apart = has.sum(axis=1) == 1
    one, other = people["age"][apart & has[:, 0]], people["age"][apart & has[:, 1]]
    assert age.p == pytest.approx(sm.stats.ttest_ind(one, other)[1])
    table = pd.crosstab(has[apart, 0], people["stage"][apart].to_numpy())
    assert stage.p == pytest.approx(sm.stats.Table(table).test_nominal_association().pvalue)
    assert stage.effect_size == pytest.approx(stats.contingency.association(table))


def test_stability_counts_draws():
    draws = np.array([[0, 0, 0, 1, 1], [1, 1, 0, 0, 0], [-1, -1, -1, -1, -1]])
    members, clusters = stabilities(draws[0], draws)
    assert members == pytest.approx(np.array([2, 2, 1, 2, 2]) / 3)
    assert clusters == pytest.approx([5 / 9, 5 / 9])


def test_the_highest_dunn_index_wins():
    points = np.array([[0, 0], [1, 0], [10, 0], [12, 0], [30, 0], [31, 0.0]])
    labels, scores = best_clustering(points, range(2, 5), 0)
    assert dunn_index(squareform(pdist(points)), labels) == scores["dunn"].max() == 9 / 2
    assert scores["method"].nunique() == 7


def test_a_group_counts_a_note_once_under_its_commonest_name():
    counts = counts_of(np.array([[1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1]]))
    grouped, merged = group_symptoms(counts, np.array([[1, 0.1], [1, 0], [0, 1]]), 0.3)
    assert grouped.symptoms["notes"].tolist() == [4, 2]
    assert merged == {"symptom 001": ["symptom 000", "symptom 001"]}


def test_the_paper_counts_all_but_negated_mentions_and_drops_light_edges():
    held = np.repeat([[1, 1, 0, 0], [0, 0, 1, 1], [1, 0, 1, 0]], [20, 20, 4], axis=0)
    corpus = as_corpus(held, np.arange(44))
    status = ["absent"] * 2 + ["conditional"] * (len(corpus.mentions) - 2)
    corpus = replace(corpus, mentions=corpus.mentions.assign(status=status))
    found = paper_clusters(corpus, PaperSettings(grouping="none", epochs=50, max_k=2), 42)
    assert found.edges["notes"].tolist() == [19, 20]
    assert found.labels[0] == found.labels[1] != found.labels[2] == found.labels[3]
