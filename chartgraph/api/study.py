"""Define, show and drop studies, and keep their patients and notes in step with the data."""

import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from chartgraph.analytics.cohort.definition import Definition
from chartgraph.analytics.cohort.funnel import Funnel, Step
from chartgraph.api.attributes import loaded_attributes
from chartgraph.api.names import concept_wording
from chartgraph.api.runs import current_runs, delete_unattached_runs, require_study
from chartgraph.api.shown import show_study as colour_by_study
from chartgraph.api.study_selection import Selection, select
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log

Texts = str | Sequence[str]


class StudyTables(NamedTuple):
    steps: pd.DataFrame  # the patients and notes that each criterion leaves
    codes: pd.DataFrame  # the codes that each criterion matched, with their patients in all


def define_study(
    graph: Graph,
    name: str,
    *,
    codes: Texts = (),
    concepts: Texts = (),
    where: Texts = (),
    exclude: Texts = (),
    index: str | None = None,
    days: str | None = None,
    note_types: Texts = (),
    date_from: str | None = None,
    date_to: str | None = None,
    flags: Texts = (),
    symptoms: Path | str | None = None,
) -> StudyTables:
    """Choose a cohort, with the options of `study define`. A changed one loses its results."""
    require_study(graph, "all")
    _check_name(name)
    listed, counts_as = _read_symptoms(graph, Path(symptoms)) if symptoms else ([], [])
    definition = Definition(
        _listed(codes), _listed(concepts), _listed(exclude), index, _listed(note_types),
        date_from, date_to, days, _listed(where), _listed(flags), listed, counts_as,
    )  # fmt: skip
    definition.check()
    with graph.writing():
        selection = select(graph, definition)
        _refuse_if_empty(selection)
        for warning in selection.warnings:
            log.warning(warning)
        stored = stored_studies(graph).get(name)
        if not stored or Definition.from_properties(stored).properties() != definition.properties():
            _redefine(graph, name, definition)
        _store(graph, name, selection)
    return _tables(graph, name)


def list_studies(graph: Graph) -> pd.DataFrame:
    rows = [
        (
            row["study"]["name"],
            row["patients"],
            row["notes"],
            Definition.from_properties(row["study"]).options(),
            _results(graph, row["study"]["name"]),
        )
        for row in (graph.read("study/stored") if graph.marker() else [])
    ]
    return pd.DataFrame(rows, columns=["name", "patients", "notes", "definition", "results"])


def show_study(graph: Graph, name: str) -> StudyTables:
    """How the study was chosen. It also becomes the one that Browser and Bloom colour by."""
    tables = _tables(graph, name)
    colour_by_study(graph, name)
    return tables


def selection_record(graph: Graph, name: str) -> tuple[list[Step], list[dict[str, Any]]]:
    """The steps of a study's selection and the codes that it matched, for the data as it is."""
    require_study(graph, name)
    if name == "all":
        funnel = Funnel(loaded_attributes(graph)[1])
        funnel.keep_patients_with_notes()
        return funnel.steps, []
    study = stored_studies(graph)[name]
    # A load keeps the members right, and leaves the counting of each step until it is needed.
    if study.get("unfinished") or study.get("revision") != graph.marker()["revision"]:
        with graph.writing():
            _store(graph, name, select(graph, Definition.from_properties(study)))
        study = stored_studies(graph)[name]
    return json.loads(study["steps"]), json.loads(study["matched_codes"])


def drop_study(graph: Graph, name: str) -> None:
    """Remove a study and its results. Its patients and notes stay."""
    require_study(graph, name)
    if name == "all":
        raise ChartgraphError("The study all holds every note, and cannot be dropped.")
    with graph.writing():
        _redefine(graph, name, Definition.from_properties(stored_studies(graph)[name]))
        _write_members(graph, name, pd.DataFrame(columns=["index_date"]), set())
        if graph.marker().get("shown") == name:
            colour_by_study(graph, "all")
        graph.write("study/delete", study=name)


def refresh_studies(graph: Graph, patient_ids: Collection[str] | None = None) -> None:
    """Apply each definition again after a load: to the patients that it changed, or to all."""
    for name, study in stored_studies(graph).items():
        if name == "all":
            continue
        only = None if study.get("unfinished") else patient_ids
        with graph.writing():
            try:
                selection = select(graph, Definition.from_properties(study), only)
            except ChartgraphError as error:
                graph.write("study/update", study=name, properties={"unfinished": True})
                log.warning(f"The study {name} no longer fits the data; define it again. {error}")
            else:
                _store(graph, name, selection, only)


def stored_studies(graph: Graph) -> dict[str, dict[str, Any]]:
    return {row["study"]["name"]: row["study"] for row in graph.read("study/stored")}


def _tables(graph: Graph, name: str) -> StudyTables:
    steps, codes = selection_record(graph, name)
    return StudyTables(
        pd.DataFrame(steps, columns=["criterion", "patients", "notes"]),
        pd.DataFrame(codes, columns=["criterion", "system", "code", "name", "patients"]),
    )


def _listed(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _check_name(name: str) -> None:
    if name.lower() == "all":
        raise ChartgraphError("The study all holds every note. Give yours another name.")
    if not re.fullmatch(r"\w([\w .+-]{0,78}[\w+])?", name):
        raise ChartgraphError("Name a study with up to 80 letters, digits, spaces and . _ + -")


def _read_symptoms(graph: Graph, path: Path) -> tuple[list[str], list[str]]:
    from chartgraph.loaders.tables import read_rows

    counts_as: dict[str, str] = {}
    required = {"symptom": ("symptom", "symptoms", "concept", "name", "term")}
    optional = {"counts_as": ("counts_as", "count_as", "group", "roll_up", "rollup", "parent")}
    for origin, row in read_rows(path, required, optional):
        if not row["symptom"]:
            raise ChartgraphError(f"{origin} names no symptom. Fill it in, or remove the row.")
        try:
            symptom = concept_wording(graph, row["symptom"])
            target = concept_wording(graph, row["counts_as"]) if row.get("counts_as") else symptom
        except ChartgraphError as error:
            raise ChartgraphError(f"{origin}: {error}") from error
        if target != symptom and not graph.read("query/concepts_named", name=target):
            raise ChartgraphError(f"{origin}: count it as a symptom that some note mentions.")
        for each in (symptom, target):
            if counts_as.setdefault(each, target) != target:
                raise ChartgraphError(
                    f"{origin}: another row counts {each} as {counts_as[each]}. Make them agree."
                )
    if not counts_as:
        raise ChartgraphError(f"{path} lists no symptom. Put one on each row, under `symptom`.")
    return list(counts_as), list(counts_as.values())


def _refuse_if_empty(selection: Selection) -> None:
    if selection.patients.empty:
        emptying = next(step for step in selection.steps if not step["patients"])
        raise ChartgraphError(
            " ".join(
                [
                    f"No patient is left after '{emptying['criterion']}', so nothing was changed.",
                    *(selection.warnings or ["Loosen that criterion."]),
                ]
            )
        )


def _redefine(graph: Graph, name: str, definition: Definition) -> None:
    if graph.write("study/redefine", study=name, definition=definition.properties()):
        delete_unattached_runs(graph)
        log.info(f"The earlier results of {name} were removed.")
        if graph.marker().get("shown") == name:
            colour_by_study(graph, name)


def _store(
    graph: Graph, name: str, selection: Selection, only: Collection[str] | None = None
) -> None:
    graph.write("study/update", study=name, properties={"unfinished": True})
    _write_members(graph, name, selection.patients, set(selection.notes), only)
    counted = {
        "steps": json.dumps(selection.steps),
        "matched_codes": json.dumps(selection.codes),
        "revision": graph.marker()["revision"],
    }
    properties = counted if only is None else {"revision": None}
    graph.write("study/update", study=name, properties={**properties, "unfinished": None})


def _write_members(
    graph: Graph,
    name: str,
    patients: pd.DataFrame,
    notes: set[str],
    only: Collection[str] | None = None,
) -> None:
    """In this order an included note always has its patient enrolled, wherever it is cut off."""
    scope = None if only is None else list(only)
    before = {row[0]: row[1] for row in graph.stream("study/members", study=name, patients=scope)}
    included = {note for held in before.values() for note in held}
    derived = patients.astype(object).where(patients.notna(), None).to_dict("index")
    rows = [_enrolment(patient, values) for patient, values in derived.items()]
    graph.write_batches("study/enrol", rows, study=name)
    graph.write_batches("study/include", sorted(notes - included), study=name)
    graph.write_batches("study/leave_out", sorted(included - notes), study=name)
    graph.write_batches("study/release", sorted(before.keys() - derived.keys()), study=name)


def _enrolment(patient: str, derived: dict[str, Any]) -> dict[str, Any]:
    index = derived.pop("index_date")
    return {"id": patient, "index_date": index and index.date().isoformat(), "derived": derived}


def _results(graph: Graph, name: str) -> str:
    runs = current_runs(graph, name)
    done = {run["analysis"] + (" (out of date)" if run["out_of_date"] else "") for run in runs}
    return ", ".join(sorted(done))
