"""What is known of each patient: as loaded, and as a study derives it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import pandas as pd

from chartgraph.analytics.cohort.ages import ages_on
from chartgraph.api.runs import require_study
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError


def require_finished_study(graph: Graph, study: str) -> dict[str, Any]:
    """The study as stored.

    One whose definition was cut off, or no longer fits the data, has only some of its notes.
    """
    require_study(graph, study)
    stored = graph.read("corpus/study", study=study)[0]
    if stored["unfinished"]:
        raise ChartgraphError(f"The study {study} is unfinished. Define it again.")
    return stored


def patient_attributes(graph: Graph, study: str = "all") -> pd.DataFrame:
    """A row for each patient of the study, by id, with `age`, `index_date` and its flags.

    Age is at the index date, or else at the patient's first note in the study.
    """
    require_finished_study(graph, study)
    if study == "all":
        patients, _ = loaded_attributes(graph)
        first_notes = dates_by_id(graph.frame("study/first_notes"))
        return patients.assign(age=ages_on(patients, first_notes), index_date=pd.NaT)
    rows = graph.read("study/enrolled", study=study)
    patients = _frame([row["attributes"] | row["derived"] for row in rows])
    derived = patients.reindex(columns=["age", "index_date"])
    return patients.assign(
        age=pd.to_numeric(derived.age, errors="coerce").astype(float),
        index_date=pd.to_datetime(derived.index_date),
    )


def loaded_attributes(
    graph: Graph, only: Collection[str] | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Patients' own properties, and their number of notes.

    With `only`, a few other patients come too, so that the frame still has every column.
    """
    if only is not None:
        only = [*only, *(row["id"] for row in graph.read("study/one_with_each_attribute"))]
    rows = graph.read("study/patients", patients=only)
    notes = pd.Series({row["id"]: row["notes"] for row in rows}, dtype=int)
    return _frame([row["attributes"] for row in rows]), notes.sort_index()


def dates_by_id(rows: pd.DataFrame) -> pd.Series:
    """The earliest `date` of each `id`, which is NaT where none is known."""
    return as_dates(rows["date"]).groupby(rows["id"].astype(str)).min()


def as_dates(texts: pd.Series) -> pd.Series:
    # In seconds, as the dates that de-identified data invents can be centuries away.
    days = texts.astype(object).where(texts.notna(), None).to_numpy().astype("datetime64[D]")
    return pd.Series(days.astype("datetime64[s]"), index=texts.index)


def _frame(patients: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    frame = pd.DataFrame(patients) if patients else pd.DataFrame(columns=["id"])
    return frame.set_index("id").sort_index().sort_index(axis="columns")
