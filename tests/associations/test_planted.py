import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from benchmarks.planted_diseases import (
    NO_CODES,
    Design,
    jaccard_neighbours,
    mean_average_precision,
    plant,
    share_a_disease,
)
from chartgraph.analytics import patients
from chartgraph.analytics.associations import paper
from chartgraph.analytics.associations.default import find_associations
from chartgraph.errors import NotEnoughDataError
from tests.associations.charts import corpus_of, for_patients


@pytest.mark.parametrize(
    "design",
    [
        Design(),
        Design(notes=1, years=0, named=1, shown=(0.3, 0.7)),
        Design(patients=200, notes=300, years=15, episode_days=300, threes=8),
    ],
)
def test_planted_symptoms_are_ranked_first_and_few_others_are_supported(design):
    cohort = plant(design, seed=3)
    edges = find_associations(cohort.corpus, NO_CODES).edges
    assert mean_average_precision(edges, cohort.symptoms_of) >= 0.9
    supported = edges[edges["supported"]]
    assert len(supported) > 200
    assert np.mean([e.target in cohort.symptoms_of[e.source] for e in supported.itertuples()]) > 0.9


def test_diseases_that_travel_together_are_clustered_the_same_each_time():
    corpus = plant(Design(), seed=4).corpus
    found, again = (find_associations(corpus, NO_CODES) for _ in range(2))
    members = found.likeness.members
    assert len(members) >= 57
    assert adjusted_rand_score(members["number"], members["concept"] // 3) > 0.9
    pd.testing.assert_frame_equal(found.edges, again.edges)
    pd.testing.assert_frame_equal(members, again.likeness.members)


def test_wordy_charts_alone_give_no_finding():
    design = Design(together=0.005, threes=120, shown=(0, 1e-9), wordiness=0.8)
    found = find_associations(plant(design, seed=5).corpus, NO_CODES)
    assert len(found.edges) > 1000
    assert not found.edges["supported"].any()
    assert found.likeness.members.empty
    assert found.likeness.similar.empty


@pytest.mark.parametrize("design", [Design(), Design(notes=1, named=0, threes=1)])
def test_neighbours_share_a_disease_more_often_than_by_jaccard(design):
    cohort = plant(design, seed=6)
    ours = share_a_disease(cohort, patients.nearest_patients(cohort.corpus, NO_CODES))
    assert ours > share_a_disease(cohort, jaccard_neighbours(cohort.corpus))


def test_blocks_find_nearly_the_neighbours_that_comparing_everyone_does(monkeypatch):
    corpus = plant(Design(), seed=7).corpus
    exact = patients.nearest_patients(corpus, NO_CODES)
    monkeypatch.setattr(patients, "BLOCK", 200)
    blocked = patients.nearest_patients(corpus, NO_CODES)
    assert not blocked.duplicated(["source", "target"]).any()
    assert (blocked["source"] != blocked["target"]).all()
    assert blocked["score"].sum() > 0.97 * exact["score"].sum()


def test_patients_with_nothing_in_common_are_not_neighbours():
    notes = [("a", 0, "type1"), ("b", 0, "type2"), ("c", 0, "rash -type1"), ("d", 0, "^type1")]
    pairs = patients.nearest_patients(*corpus_of(notes))
    assert pairs[["source", "target"]].to_numpy().tolist() == [[0, 1], [1, 0]]
    with pytest.raises(NotEnoughDataError):
        patients.nearest_patients(*corpus_of(for_patients("ab", (0, "-cough"))))


def test_a_mention_is_one_token_among_the_words():
    tokens = paper.tokenize("No chest pain; Type 2 DM.", [(15, 24, 7), (3, 13, 4)])
    assert tokens == ["no", "#4", "#7"]


def test_charts_that_share_one_thing_of_several_are_not_called_identical():
    unlike = [("a", 0, "cough rash"), ("b", 0, "cough type1")]
    assert patients.nearest_patients(*corpus_of(unlike))["score"].max() < 0.5
