"""The node2vec package on a weighted edge list from standard input; prints its seconds.

It pins numpy below 2, so it has an environment of its own: pip install "node2vec>=0.5"
"""

import json
import os
import sys
import time

import networkx as nx
from node2vec import Node2Vec

if __name__ == "__main__":
    graph = nx.Graph()
    graph.add_weighted_edges_from(json.load(sys.stdin))
    began = time.perf_counter()
    walks = Node2Vec(
        graph, 512, walk_length=100, num_walks=10, p=0.5, q=2, workers=os.cpu_count(), quiet=True
    )
    # gensim's own five epochs: the paper's 11,000 would take hours.
    walks.fit(window=5, min_count=1)
    print(time.perf_counter() - began)
