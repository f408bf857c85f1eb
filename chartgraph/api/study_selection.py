"""Work out, without writing, which patients and notes a definition chooses."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from chartgraph.analytics.cohort.ages import ages_on
from chartgraph.analytics.cohort.conditions import (
    find_attribute,
    is_condition,
    suggest,
)
from chartgraph.analytics.cohort.definition import Definition
from chartgraph.analytics.cohort.funnel import Funnel, Step
from chartgraph.api.attributes import as_dates, loaded_attributes
from chartgraph.api.frames import joined
from chartgraph.api.study_criteria import Criteria
from chartgraph.cypher.graph import Graph, plain
from chartgraph.errors import ChartgraphError

_DERIVED = ("age", "index_date")


class Selection(NamedTuple):
    patients: pd.DataFrame  # by id: index_date, age and the flags
    notes: pd.Series
    steps: list[Step]
    codes: list[dict[str, Any]]
    warnings: list[str]


def select(graph: Graph, definition: Definition, only: Collection[str] | None = None) -> Selection:
    """With `only`, just those patients are considered, and only their notes are read."""
    patients, note_counts = loaded_attributes(graph, only)
    patients = patients.assign(id=patients.index, patient_id=patients.index)
    funnel = Funnel(note_counts if only is None else note_counts[note_counts.index.isin(set(only))])
    criteria = Criteria(graph)
    _narrow_by_history(funnel, criteria, definition)
    index = _index_dates(criteria, patients, definition.index)
    if definition.index:
        funnel.keep_patients(f"has an index date: {definition.index}", index.dropna().index)
    flags = _flags(criteria, patients, definition)

    of_patients = [*patients.columns, *flags.columns, *_DERIVED]
    of_notes = _note_attributes(graph, definition, of_patients)
    funnel.take_notes(_pull_notes(graph, funnel.patients, of_notes), definition, index)
    conditions = definition.conditions()
    for condition, wanted in conditions:
        if condition.attribute in of_notes:
            values = funnel.notes[f"note {condition.attribute}"]
            funnel.apply(condition, wanted, values, of_notes=True)

    age_dates = index if definition.index else funnel.notes.groupby("patient").date.min()
    derived = flags.assign(age=ages_on(patients, age_dates), index_date=index)
    attributes = patients.drop(columns=derived.columns, errors="ignore").join(derived)
    for condition, wanted in conditions:
        if name := find_attribute(condition.attribute, of_patients):
            funnel.apply(condition, wanted, attributes[name], of_notes=False)
    warnings = criteria.warnings + funnel.warnings
    chosen = derived.loc[funnel.patients]
    return Selection(chosen, funnel.notes["id"], funnel.steps, criteria.matched, warnings)


def _narrow_by_history(funnel: Funnel, criteria: Criteria, definition: Definition) -> None:
    for codes in definition.codes:
        criterion = f"has a code in {codes}"
        funnel.keep_patients(criterion, criteria.with_codes(criterion, codes).index)
    for name in definition.concepts:
        criterion = f"has {name}"
        funnel.keep_patients(criterion, criteria.with_codes_or_names(criterion, name).index)
    for text in definition.exclude:
        if not is_condition(text):
            criterion = f"without {text}"
            excluded = criteria.with_codes_or_names(criterion, text).index
            funnel.keep_patients(criterion, excluded, wanted=False)


def _index_dates(criteria: Criteria, patients: pd.DataFrame, index: str | None) -> pd.Series:
    if not index:
        return pd.Series(pd.NaT, index=patients.index, dtype="datetime64[s]")
    if column := find_attribute(index, patients.columns):
        written = patients[column].astype(str).str.extract(r"^(\d{4}-\d\d-\d\d)")[0]
        if written.notna().any():
            return as_dates(written)
    event = index[len("first ") :] if index.lower().startswith("first ") else index
    try:
        return criteria.with_codes_or_names(f"index {index}", event).reindex(patients.index)
    except ChartgraphError as error:
        raise ChartgraphError(
            f"--index takes codes, a name, or a patients' column of dates. {error}"
        ) from error


def _flags(criteria: Criteria, patients: pd.DataFrame, definition: Definition) -> pd.DataFrame:
    flags = pd.DataFrame(index=patients.index)
    for name, text in definition.flag_criteria().items():
        if find_attribute(name, [*_DERIVED, *patients.columns]):
            raise ChartgraphError(f"Patients already have a {name}. Give the flag another name.")
        flags[name] = flags.index.isin(criteria.with_codes_or_names(f"flag {name}", text).index)
    return flags


def _note_attributes(graph: Graph, definition: Definition, known: Sequence[str]) -> dict[str, str]:
    """For each condition that is not on a patient, the property of a note or its encounter."""
    keys = [row["key"] for row in graph.read("study/property_keys")]
    found = {}
    for condition, _ in definition.conditions():
        typed = condition.attribute
        if not find_attribute(typed, known):
            if not (key := find_attribute(typed, keys)):
                raise ChartgraphError(
                    f"No patient, note or encounter has a column {typed}.{suggest(typed, known)} "
                    f"Patients have: {', '.join(sorted(set(known)))}."
                )
            found[typed] = key
    return found


def _pull_notes(graph: Graph, patients: pd.Index, attributes: dict[str, str]) -> pd.DataFrame:
    keys = list(attributes.values())
    rows = list(graph.stream("study/notes", patients=patients.tolist(), keys=keys))

    ids, dates, types = (pd.Series(joined(rows, column), dtype=object) for column in (1, 2, 3))
    owners = np.array([row[0] for row in rows], dtype=object)
    notes = pd.DataFrame({"id": ids, "date": as_dates(dates), "type": types})
    notes["patient"] = owners.repeat([len(row[1]) for row in rows])
    for place, typed in enumerate(attributes):
        values = [plain(value) for row in rows for value in row[4][place]]
        notes[f"note {typed}"] = pd.Series(values, dtype=object)
    return notes
