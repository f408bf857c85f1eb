"""The mentions of a study, as every analysis receives them."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Corpus:
    """Rows refer to each other by position. Patients, notes and concepts are sorted by id.

    patients: id, index_date (datetime64, NaT if none); every patient with a note in the study
    notes:    id, patient, date (datetime64, NaT if none), type, length (characters);
              every note in the study, with or without mentions
    concepts: id, name, type, tags (tuple), ancestors (tuple of positions)
    mentions: note, concept, status, count, fresh, grade (NaN outside surveys);
              one row for each note, concept and status
    """

    patients: pd.DataFrame
    notes: pd.DataFrame
    concepts: pd.DataFrame
    mentions: pd.DataFrame
    source: str
