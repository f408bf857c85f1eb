"""The paper's grouping of symptoms, with the real sentence encoder."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.planted_clusters import as_corpus
from chartgraph.analytics.clusters.paper.recipe import paper_clusters
from chartgraph.analytics.clusters.settings import PaperSettings

pytest.importorskip("onnxruntime", reason="needs the encoder extra")


def test_wordings_of_one_symptom_merge_and_other_symptoms_stay_apart():
    names = ["abdominal pain", "stomach pain", "nausea", "headache", "cough"]
    # Neither wording shares five notes with nausea; together they do.
    held = np.repeat(
        [[1, 0, 1, 0, 0], [0, 1, 1, 0, 0], [1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 0, 1, 1]],
        [4, 3, 4, 3, 10],
        axis=0,
    )
    corpus = as_corpus(held, np.arange(len(held)))
    corpus = replace(corpus, concepts=corpus.concepts.assign(id=names, name=names))
    found = paper_clusters(corpus, PaperSettings(epochs=5, max_k=2), 42)
    assert found.details["merged"] == {"abdominal pain": ["abdominal pain", "stomach pain"]}
    notes = found.counts.symptoms.set_index("name")["notes"].to_dict()
    assert notes == {"abdominal pain": 14, "nausea": 7, "headache": 10, "cough": 10}
    assert sorted(found.edges["notes"]) == [7, 10]
