"""Where in a stay each note was written."""

import re

import numpy as np
import pandas as pd

# Attributes that a note from the end of a stay gives away.
_OUTCOME = re.compile(r"outcome|died|death|dead|deceased|expire|mortal|surviv|discharge|dispos")
_CLOSING_NOTE = r"discharge|death|expiration|autopsy|^ds$"


def is_outcome(attribute: str) -> bool:
    return bool(_OUTCOME.search(attribute.lower()))


def place_in_stays(notes: pd.DataFrame, stays: pd.DataFrame) -> np.ndarray:
    """Each note's row in `stays`, or -1. A note that names none is placed by its date.

    Notes have patient, date and encounter; stays have patient, id, start and end.
    """
    rows = pd.Index(stays["id"]).get_indexer(notes["encounter"])
    loose = notes[["patient", "date"]].assign(place=np.arange(len(notes)))
    loose = loose[notes["encounter"].isna()].dropna().sort_values("date")
    dated = stays[["patient", "start", "end"]].assign(row=np.arange(len(stays)))
    dated = dated.dropna(subset="start").sort_values(["start", "end"])
    found = pd.merge_asof(loose, dated, left_on="date", right_on="start", by="patient")
    found = found[found["date"] <= found["end"].fillna(found["start"])]
    rows[found["place"]] = found["row"]
    return rows


def day_of_stay(notes: pd.DataFrame) -> pd.Series:
    """Day 1 is the day of admission. A note from outside the stay has no day."""
    days = (notes["date"] - notes["start"]).dt.days + 1.0
    return days.where((days >= 1) & ~(notes["date"] > notes["end"]))


def states_outcome(notes: pd.DataFrame) -> pd.Series:
    """Written at or after discharge or death. With no clock time, all of that day counts."""
    last_day = notes["date"] == notes["end"]
    earlier_that_day = last_day & (notes["time"] < notes["end_time"])
    is_late = (notes["date"] >= notes["end"]) | (notes["date"] >= notes["death"])
    closing = notes["type"].astype("string").str.contains(_CLOSING_NOTE, case=False, na=False)
    return (is_late & ~earlier_that_day) | closing.astype(bool)
