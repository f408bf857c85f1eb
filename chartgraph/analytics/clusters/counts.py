"""Which symptoms a study analyses, and where each was reported."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from chartgraph.analytics.concepts import related, tagged
from chartgraph.analytics.corpus import Corpus


@dataclass(frozen=True)
class Counts:
    """Columns are symptoms, in the order of `symptoms` (id, name, notes, patients)."""

    symptoms: pd.DataFrame
    positions: np.ndarray  # of the symptoms among the corpus's concepts
    held: sparse.csr_array  # notes by symptoms, 0 or 1, copied mentions included
    fresh: sparse.csr_array  # the same without copied mentions
    patient: np.ndarray  # of each note
    pairable: np.ndarray  # False for a symptom with itself or with its ancestor


def count_symptoms(corpus: Corpus, min_patients: int, limit: int) -> Counts:
    """The `limit` commonest symptoms that at least `min_patients` patients report."""
    concepts, patient = corpus.concepts, corpus.notes["patient"].to_numpy()
    present = corpus.mentions[corpus.mentions["status"] == "present"]
    held = note_matrix(corpus, present)
    patients = (sum_rows(held, patient) > 0).sum(axis=0)
    vague = tagged(concepts, "vague")
    usable = (concepts["type"] == "symptom").to_numpy() & ~vague & (patients >= min_patients)
    commonest = np.argsort(-patients, kind="stable")
    positions = np.sort(commonest[usable[commonest]][:limit])
    symptoms = concepts[["id", "name"]].assign(notes=held.sum(axis=0), patients=patients)
    return Counts(
        symptoms=symptoms.iloc[positions].reset_index(drop=True),
        positions=positions,
        held=held[:, positions],
        fresh=note_matrix(corpus, present[present["fresh"] > 0])[:, positions],
        patient=patient,
        pairable=~related(concepts, positions, positions),
    )


def note_matrix(corpus: Corpus, mentions: pd.DataFrame) -> sparse.csr_array:
    """Notes by concepts: 1 where any of these mentions joins the two."""
    cells = (mentions["note"].to_numpy(int), mentions["concept"].to_numpy(int))
    shape = (len(corpus.notes), len(corpus.concepts))
    return any_of(sparse.csr_array((np.ones(len(mentions)), cells), shape=shape))


def sum_rows(matrix: sparse.csr_array, group: np.ndarray) -> sparse.csr_array:
    """One row for each group number, from 0 to the highest."""
    cells = (group, np.arange(len(group)))
    shape = (group.max(initial=-1) + 1, len(group))
    return sparse.csr_array((np.ones(len(group), dtype=np.int32), cells), shape=shape) @ matrix


def any_of(matrix: sparse.csr_array) -> sparse.csr_array:
    return (matrix > 0).astype(np.int32)


def together(matrix: sparse.csr_array) -> np.ndarray:
    """For each two columns of zeros and ones, the rows that hold both."""
    return (matrix.T @ matrix).toarray()


def time_windows(notes: pd.DataFrame, days: int) -> np.ndarray:
    """Number the windows, counted from each patient's first note. An undated note is its own."""
    elapsed = (notes["date"] - notes.groupby("patient")["date"].transform("min")).dt.days
    window = np.where(elapsed.isna(), -1 - np.arange(len(notes)), elapsed // days)
    return notes.groupby([notes["patient"], window]).ngroup().to_numpy()
