"""Weighted node2vec walks (Grover and Leskovec 2016), by our walker or by the node2vec package.

`weights` is symmetric, and every node has an edge. Both walkers give one row of nodes a walk.
"""

import networkx as nx
import numpy as np

from chartgraph.analytics.clusters.settings import PaperSettings
from chartgraph.errors import import_extra


def numpy_walks(weights: np.ndarray, settings: PaperSettings, seed: int) -> np.ndarray:
    rng, nodes = np.random.default_rng(seed), len(weights)
    rounds = []
    for _ in range(settings.walks):
        steps = [rng.permutation(nodes)]
        chances = weights[steps[0]]
        while len(steps) < settings.walk_length:
            reached = chances.cumsum(axis=1)
            steps.append((reached <= rng.random((nodes, 1)) * reached[:, -1:]).sum(axis=1))
            chances = step_weights(weights, steps[-2], steps[-1], settings)
        rounds.append(np.column_stack(steps))
    return np.vstack(rounds)


def step_weights(
    weights: np.ndarray, previous: np.ndarray, current: np.ndarray, settings: PaperSettings
) -> np.ndarray:
    """For each walk and next node: 1/p to go back, 1 to stay near, and 1/q to move away."""
    bias = np.where(weights[previous] > 0, 1, 1 / settings.q)
    bias[np.arange(len(previous)), previous] = 1 / settings.p
    return weights[current] * bias


def package_walks(weights: np.ndarray, settings: PaperSettings, seed: int) -> np.ndarray:
    package = import_extra("node2vec", "node2vec")
    walker = package.Node2Vec(
        nx.from_numpy_array(weights),
        walk_length=settings.walk_length,
        num_walks=settings.walks,
        p=settings.p,
        q=settings.q,
        seed=seed,
        quiet=True,
    )
    return np.array(walker.walks).astype(int)


WALKERS = {"numpy": numpy_walks, "node2vec": package_walks}
