"""Needs no fixtures, so that it also runs where node2vec and its older numpy are installed."""

import numpy as np
import pytest
from scipy import stats

from chartgraph.analytics.clusters.paper.walks import numpy_walks, package_walks, step_weights
from chartgraph.analytics.clusters.settings import PaperSettings

WEIGHTS = np.array(
    [[0, 5, 9, 0, 0], [5, 0, 20, 7, 0], [9, 20, 0, 6, 0], [0, 7, 6, 0, 11], [0, 0, 0, 11, 0]]
)
SETTINGS = PaperSettings(walks=60)


def chances(previous, current):
    weights = step_weights(WEIGHTS, np.array([previous]), np.array([current]), SETTINGS)[0]
    return weights / weights.sum()


def check_steps(walks):
    assert walks.shape == (5 * SETTINGS.walks, SETTINGS.walk_length)
    assert np.bincount(walks[:, 0]).tolist() == [SETTINGS.walks] * 5
    taken = np.zeros((5, 5, 5))
    np.add.at(taken, (walks[:, :-2], walks[:, 1:-1], walks[:, 2:]), 1)
    for previous, current in np.argwhere(WEIGHTS):
        seen, expected = taken[previous, current], chances(previous, current)
        assert ((seen > 0) == (expected > 0)).all()
        if (expected > 0).sum() > 1:
            assert stats.chisquare(seen[seen > 0], seen.sum() * expected[seen > 0]).pvalue > 1e-4


def test_a_step_is_biased_back_and_near():
    assert chances(0, 1) == pytest.approx(np.array([5 / 0.5, 0, 20, 7 / 2, 0]) / 33.5)


def test_our_walks_take_those_steps():
    check_steps(numpy_walks(WEIGHTS, SETTINGS, 1))


def test_the_package_takes_the_same_steps_with_the_same_probabilities():
    package = pytest.importorskip("node2vec")
    import networkx as nx

    graph = nx.from_numpy_array(WEIGHTS)
    theirs = package.Node2Vec(graph, p=SETTINGS.p, q=SETTINGS.q, quiet=True).d_graph
    for previous, current in np.argwhere(WEIGHTS):
        ours = chances(previous, current)[theirs[current]["neighbors"]]
        assert theirs[current]["probabilities"][previous] == pytest.approx(ours)
    check_steps(package_walks(WEIGHTS, SETTINGS, 1))
