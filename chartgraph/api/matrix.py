"""A row for each patient and a column for each symptom, for R, SPSS and the like."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from chartgraph.analytics.associations.days import incidence
from chartgraph.analytics.concepts import tagged
from chartgraph.analytics.corpus import Corpus
from chartgraph.api.attributes import patient_attributes
from chartgraph.api.corpus import pull_corpus
from chartgraph.cypher.graph import Graph
from chartgraph.views.table_files import plain_names


class Matrix(NamedTuple):
    table: pd.DataFrame
    codebook: pd.DataFrame  # variable, label and concept_id, for each column of the table


def symptom_matrix(
    graph: Graph, study: str = "all", source: str | None = None, blank_unmentioned: bool = False
) -> Matrix:
    """Patients' attributes, then 1 for a symptom that a note reports and 0 for any other.

    With `blank_unmentioned`, and always for a survey, only a denied symptom is 0: the rest are
    missing.
    """
    corpus = pull_corpus(graph, study, source, ("present", "absent"))
    concepts = corpus.concepts.iloc[corpus.mentions["concept"].unique()]
    concepts = concepts[~tagged(concepts, "vague")].sort_values(["name", "id"])
    reported, denied = (_ever(corpus, status, concepts.index) for status in ("present", "absent"))
    unknown = ~(reported | denied) & (blank_unmentioned or corpus.source == "survey")
    symptoms = pd.DataFrame({
        place: pd.arrays.IntegerArray(reported[:, place].astype(np.int8), unknown[:, place])
        for place in range(len(concepts))
    })  # fmt: skip

    ids = corpus.patients["id"]
    attributes = patient_attributes(graph, study).reindex(ids).dropna(axis="columns", how="all")
    attributes = attributes.reset_index(drop=True).convert_dtypes()
    flags = attributes.select_dtypes("boolean").columns
    own = pd.DataFrame({"patient_id": ids, "notes": np.bincount(corpus.notes["patient"])})
    described = pd.concat([own, attributes.astype(dict.fromkeys(flags, "Int8"))], axis="columns")

    labels = [*described.columns, *concepts["name"]]
    codebook = pd.DataFrame({
        "variable": plain_names(labels),
        "label": labels,
        "concept_id": [*[None] * described.shape[1], *concepts["id"]],
    })  # fmt: skip
    table = pd.concat([described, symptoms], axis="columns")
    return Matrix(table.set_axis(list(codebook["variable"]), axis="columns"), codebook)


def _ever(corpus: Corpus, status: str, concepts: pd.Index) -> np.ndarray:
    mentions = corpus.mentions[corpus.mentions["status"] == status]
    mentions = mentions[mentions["concept"].isin(concepts)]
    patient = corpus.notes["patient"].to_numpy()[mentions["note"]]
    shape = len(corpus.patients), len(concepts)
    return (
        incidence(patient, concepts.get_indexer(mentions["concept"]), shape).astype(bool).toarray()
    )
