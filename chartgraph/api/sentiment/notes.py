"""Pull a study's notes without their text, and any attribute of note, encounter or patient."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from chartgraph.analytics.cohort.ages import ages_on
from chartgraph.analytics.sentiment import stays
from chartgraph.analytics.sentiment.groups import AGE, DAY, tidy
from chartgraph.api.attributes import as_dates, patient_attributes
from chartgraph.api.frames import joined
from chartgraph.cypher.graph import Graph
from chartgraph.errors import NotEnoughDataError
from chartgraph.loaders.headers import key_of
from chartgraph.messages import log

NOTE_TYPE = "note_type"
_OWNERS = ("note", "encounter", "patient")
_OTHER_NAMES = {
    **dict.fromkeys(["ageband", "agebands", "agegroup"], AGE),
    **dict.fromkeys(["dayofstay", "stayday"], DAY),
    **dict.fromkeys(["type", "notetype", "category"], NOTE_TYPE),
    "gender": "sex",
}
# A group named by one of these would publish a note or an identifier, or explain tone by itself.
_NOT_ATTRIBUTES = {"id", "text", "encounter_id", "fingerprint", "copied_spans", "tone"}


class Notes:
    """`table` has a row a note with text, in the order of their ids.

    Only the attributes that are `wanted` are pulled. `encounter.unit` picks one of two alike.
    """

    def __init__(self, graph: Graph, study: str, wanted: Sequence[str]) -> None:
        self._graph = graph
        asked = {key for name in wanted for key in _keys_for(_split(name)[1])}
        stored = {row["key"] for row in graph.read("study/property_keys")} - _NOT_ATTRIBUTES
        keys = sorted(key for key in stored if key_of(key) in asked)

        patient_ids, self.table, own = _pull_notes(graph, study, keys)
        patients = patient_attributes(graph, study).reindex(patient_ids)
        encounters, theirs = _pull_encounters(graph, patient_ids, keys)
        stay_rows = stays.place_in_stays(self.table, encounters)
        patient_rows = self.table["patient"].to_numpy()
        self._owners = {
            "note": (own, np.arange(len(own))),
            "encounter": (theirs, stay_rows),
            "patient": (patients.reset_index(drop=True), patient_rows),
        }
        for column in ("start", "end", "end_time"):
            self.table[column] = encounters[column].reindex(stay_rows).to_numpy()
        self.table["death"] = _dates_in(patients, "death_date")[patient_rows]

    def find(self, name: str) -> pd.Series | None:
        """An attribute's value for each note, under its own name; None where no note has one."""
        owner, key = _split(name)
        for spelling in _keys_for(key):
            stored = self._stored(owner, spelling)
            if (found := self._derived(owner, spelling, stored)) is not None:
                return found
        return None

    def attribute(self, name: str) -> pd.Series:
        if (found := self.find(name)) is not None:
            return found
        keys = {row["key"] for row in self._graph.read("sentiment/keys_in_use")} - {"type"}
        keys |= set(self._owners["patient"][0].dropna(axis=1, how="all"))
        keys |= {key for key in (AGE, DAY, NOTE_TYPE) if self.find(key) is not None}
        need = " It needs dated notes and their encounters." if key_of(name) == DAY else ""
        raise NotEnoughDataError(
            f"No note, encounter or patient here has {name!r}.{need} "
            f"Choose from: {', '.join(sorted(keys - _NOT_ATTRIBUTES))}."
        )

    def _stored(self, owner: str | None, key: str) -> pd.Series | None:
        found = {
            name: values
            for name, (frame, rows) in self._owners.items()
            for column in frame
            if owner in (None, name) and key_of(column) == key and column not in _NOT_ATTRIBUTES
            if (values := tidy(frame[column]).reindex(rows).reset_index(drop=True)).notna().any()
        }
        first = next(iter(found.values()), None)
        if first is not None and not all(first.equals(values) for values in found.values()):
            nearest, *_, other = found
            log.info(f"Using the {nearest}'s {first.name}. The other is {other}.{first.name}.")
        return first

    def _derived(self, owner: str | None, key: str, stored: pd.Series | None) -> pd.Series | None:
        is_own_type = key == "type" and owner in (None, "note") and self.table["type"].notna().any()
        if is_own_type or key == key_of(NOTE_TYPE):
            values = tidy(self.table["type"].rename(NOTE_TYPE))
        elif key == DAY and stored is None:
            values = stays.day_of_stay(self.table).rename(DAY)
        elif key == AGE and owner is None and stored is not None and stored.dtype == float:
            values = self._age_at_note(stored)
        else:
            return stored
        return values if values.notna().any() else None

    def _age_at_note(self, stored: pd.Series) -> pd.Series:
        """A patient who is followed for years moves from one age band to the next."""
        patients, rows = self._owners["patient"]
        births = _dates_in(patients, "birth_date")[rows]
        ages = ages_on(pd.DataFrame({"birth_date": births}), self.table["date"])
        return ages.fillna(stored).rename(AGE)


def _split(name: str) -> tuple[str | None, str]:
    owner, _, rest = name.partition(".")
    return (owner.lower(), key_of(rest)) if owner.lower() in _OWNERS else (None, key_of(name))


def _keys_for(key: str) -> list[str]:
    """A user's own column goes before our other name for something."""
    return [key, key_of(_OTHER_NAMES[key])] if key in _OTHER_NAMES else [key]


def _dates_in(patients: pd.DataFrame, column: str) -> np.ndarray:
    return as_dates(patients.reindex(columns=[column])[column]).to_numpy()


def _pull_notes(
    graph: Graph, study: str, keys: list[str]
) -> tuple[pd.Index, pd.DataFrame, pd.DataFrame]:
    rows = sorted(graph.stream("sentiment/notes", 200, study=study, keys=keys), key=lambda r: r[0])
    if not rows:
        raise NotEnoughDataError(f"The study {study} holds no note with text.")
    nodes, ids, types, dates, times, encounters, lengths = (
        joined(rows, column) for column in range(1, 8)
    )
    table = pd.DataFrame(
        {
            "node": nodes,
            "length": lengths,
            "patient": np.repeat(np.arange(len(rows)), [len(row[1]) for row in rows]),
            "type": pd.Series(types, dtype="string"),
            "date": as_dates(pd.Series(dates)),
            "time": np.array(times, float),
            "encounter": pd.Series(encounters, dtype="string"),
        }
    )
    own = pd.DataFrame(
        {key: [value for row in rows for value in row[8][n]] for n, key in enumerate(keys)},
        table.index,
        dtype=object,
    )
    order = pd.Series(ids, dtype="string").argsort()
    table, own = (frame.iloc[order].reset_index(drop=True) for frame in (table, own))
    return pd.Index([row[0] for row in rows]), table, own


def _pull_encounters(
    graph: Graph, patient_ids: pd.Index, keys: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    found = graph.frame("sentiment/encounters", keys=keys).sort_values("id", ignore_index=True)
    encounters = found.assign(
        patient=patient_ids.get_indexer(found["patient"]),
        start=as_dates(found["start"]),
        end=as_dates(found["end"]),
        end_time=found["end_time"].astype(float),
    )
    return encounters, pd.DataFrame(list(found["values"]), found.index, keys, dtype=object)
