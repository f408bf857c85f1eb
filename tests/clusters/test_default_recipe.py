from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.planted_clusters import Design, agreement, all_labels, as_corpus, as_survey, plant
from chartgraph.analytics.clusters.comparison import compare_networks
from chartgraph.analytics.clusters.default import find_clusters
from chartgraph.analytics.clusters.result import describe_symptoms
from chartgraph.analytics.clusters.settings import DefaultSettings, changed
from chartgraph.errors import ChartgraphError, NotEnoughDataError

QUICK = DefaultSettings(resamples=20)
CLEAR = Design(1500, 20, 4, strength=2.5)


@pytest.mark.parametrize(
    ("design", "units"),
    [
        (CLEAR, {"patient"}),
        (replace(CLEAR, notes=1, patients=4000, dated=False), {"patient"}),
        (Design(100, 20, 4, strength=2.5, notes=100, level="note", dated=False), {"note"}),
        (Design(150, 20, 4, strength=2.5, notes=100, level="episode"), {"note", "week", "month"}),
    ],
)
def test_planted_clusters_are_found_in_short_and_long_charts(design, units):
    corpus, truth = plant(design, 1)
    found = find_clusters(corpus, QUICK)
    labels = all_labels(found, len(truth))
    assert agreement(truth, labels) > 0.85
    assert (labels[truth < 0] < 0).mean() >= 0.5
    assert found.details["unit"] in units


def test_wordy_notes_and_copied_text_are_no_structure():
    design = Design(1000, 19, strength=0, wordiness=1, copying=0.6, marked=False)
    runs = [find_clusters(plant(design, seed)[0], QUICK) for seed in range(20)]
    assert sum(found.labels.max() >= 0 for found in runs) <= 2
    assert sum((found.edges["q"] < 0.05).any() for found in runs) <= 2
    assert all(len(found.edges) > 100 for found in runs)


def test_symptoms_that_come_days_apart_are_counted_in_windows():
    rng, truth = np.random.default_rng(0), np.repeat(np.arange(3), 4)
    spells = (rng.random((1200, 3)) < 0.15)[:, truth]
    held = spells[:, None] & (rng.integers(6, size=(1200, 1, 12)) == np.arange(6)[:, None])
    days = np.datetime64("2020-01-01") + np.tile(np.arange(72) * 5, 100)
    found = find_clusters(as_corpus(held.reshape(-1, 12), np.arange(7200) // 72, days), QUICK)
    assert found.details["unit"] == "month"
    assert agreement(truth, found.labels) == 1


def test_one_patient_cannot_make_an_edge():
    held = np.random.default_rng(0).random((6000, 8)) < 0.05
    held[:100, :2] = (np.arange(100) % 2 == 0)[:, None]
    corpus = as_corpus(held, np.arange(6000) // 100)
    found = find_clusters(corpus, replace(QUICK, unit="note"))
    assert found.edges["notes"][0] > 50
    assert found.edges["q"][0] > 0.05


def test_the_same_seed_gives_the_same_result():
    corpus = plant(CLEAR, 2)[0]
    first, second = (find_clusters(corpus, QUICK, seed=7) for _ in range(2))
    pd.testing.assert_frame_equal(first.edges, second.edges)
    pd.testing.assert_frame_equal(describe_symptoms(first), describe_symptoms(second))


def test_ancestors_never_pair_and_vague_symptoms_are_left_out():
    corpus = plant(CLEAR, 3)[0]
    concepts = corpus.concepts.assign(ancestors=[(1,)] + [()] * 19, tags=[()] * 19 + [("vague",)])
    found = find_clusters(replace(corpus, concepts=concepts), QUICK)
    assert found.counts.positions.tolist() == list(range(19))
    assert found.edges.query("first == 0")["second"].min() == 2


def test_two_symptoms_alone_still_get_their_edge():
    held = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [30, 10, 10, 50], axis=0)
    edge = find_clusters(as_corpus(held, np.arange(100)), QUICK).edges.iloc[0]
    assert edge["expected"] == pytest.approx(16, abs=0.01)
    assert 1 < edge["low"] < 15 < edge["high"]
    assert edge["q"] < 0.001


def test_a_survey_is_clustered_by_its_grades_despite_blanks():
    rng, truth = np.random.default_rng(0), np.repeat(np.arange(3), 4)
    severity = rng.normal(size=(400, 3))[:, truth] + rng.normal(size=(400, 12))
    # Everyone has every item, so only the grades can tell.
    grades = pd.DataFrame(1 + np.digitize(severity, [-1, 0, 1]), columns=list("abcdefghijkl"))
    found = find_clusters(as_survey(grades.mask(rng.random(grades.shape) < 0.2)), QUICK)
    assert agreement(truth, found.labels) == 1


def test_networks_differ_only_when_their_clusters_do():
    one, other = plant(CLEAR, 4)[0], plant(CLEAR, 5)[0]
    assert compare_networks((one, other), QUICK).p < 0.01
    thinned = replace(one, mentions=one.mentions.sample(frac=0.9, random_state=0))
    assert compare_networks((one, thinned), QUICK).p > 0.05


@settings(max_examples=40)
@given(st.integers(1, 60), st.integers(1, 4), st.integers(1, 8), st.floats(0, 1), st.booleans())
def test_any_small_cohort_gives_finite_edges_or_a_message(patients, notes, symptoms, share, survey):
    held = np.random.default_rng(patients).random((patients * notes, symptoms)) < share
    corpus = as_corpus(held, np.arange(len(held)) // notes)
    try:
        found = find_clusters(as_survey(pd.DataFrame(held)) if survey else corpus, QUICK)
    except NotEnoughDataError:
        return
    assert np.isfinite(found.edges.to_numpy(float)).all()
    assert found.edges["q"].between(0, 1).all()


@pytest.mark.parametrize(
    "change", [{"unit": "year"}, {"resamples": "many"}, {"resamples": 0}, {"k": 3}]
)
def test_a_wrong_setting_is_refused_by_name(change):
    with pytest.raises(ChartgraphError, match=next(iter(change))):
        changed(QUICK, change)
