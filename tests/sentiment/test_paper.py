import numpy as np
import pytest
from gensim.models import KeyedVectors

from chartgraph.analytics.sentiment import paper
from chartgraph.analytics.sentiment.complexity import best_clustering


def test_text_is_prepared_as_published():
    notes = ["The Patient, a 64 y man: GOOD; awful."] * 5 + ["Rarity superb."]
    texts = paper.Texts(notes, {"good": "good", "superb": "good", "awful": "bad"})
    sentences = list(paper._Sentences(texts.notes, texts.tokens))
    assert sentences == [["patient", "man", "POSITIVE", "NEGATIVE"]] * 5


def test_both_scores_follow_their_formulas():
    vectors = KeyedVectors(2)
    vectors.add_vectors(["POSITIVE", "NEGATIVE", "x", "y"], [[4, 3], [0, 2], [1, 0], [0, 5]])
    vectors.set_vecattr("POSITIVE", "count", 30)
    vectors.set_vecattr("NEGATIVE", "count", 40)
    assert paper.scores_of(vectors) == pytest.approx((100 * (0.7 / 0.5 - 1), -25), rel=1e-5)


def test_samples_have_just_the_words_asked_for():
    notes = [np.zeros(size) for size in (7, 30, 0, 12)]
    assert {sum(map(len, paper.sample_words(notes, 20, seed))) for seed in range(9)} == {20}


def test_complexity_is_the_number_of_clusters():
    centres = np.array([[0, 0], [0, 20], [20, 0], [20, 20]]).repeat(20, axis=0)
    points = np.random.default_rng(0).normal(centres)
    assert best_clustering(points, 0).n_clusters == 4
