"""The mentions of a study, as every analysis receives them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Corpus:
    """Rows refer to each other by position. Patients, notes and concepts are sorted by id.

    patients: id, index_date (datetime64, NaT if none); every patient with a note in the study
    notes:    id, patient, date (datetime64, NaT if none), type, length (characters);
              every note in the study, with or without mentions; for our own, only those with text
    concepts: id, name, type, tags (tuple), ancestors (tuple of positions)
    mentions: note, concept, status, count, fresh, grade (NaN outside surveys);
              one row for each note, concept and status
    """

    patients: pd.DataFrame
    notes: pd.DataFrame
    concepts: pd.DataFrame
    mentions: pd.DataFrame
    source: str


def keep_notes(corpus: Corpus, chosen: np.ndarray) -> Corpus:
    """Only the notes where `chosen` is true, with their patients and mentions."""
    patients, patient = np.unique(corpus.notes["patient"][chosen], return_inverse=True)
    mentions = corpus.mentions[chosen[corpus.mentions["note"]]]
    return replace(
        corpus,
        patients=corpus.patients.iloc[patients].reset_index(drop=True),
        notes=corpus.notes[chosen].assign(patient=patient).reset_index(drop=True),
        mentions=mentions.assign(note=chosen.cumsum()[mentions["note"]] - 1),
    )
