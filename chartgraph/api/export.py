"""`export`: a study's results as files for other tools."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from chartgraph.api.association_results import associations_figures, associations_tables
from chartgraph.api.clusters import clusters_figures, clusters_tables
from chartgraph.api.matrix import symptom_matrix
from chartgraph.api.network import study_network
from chartgraph.api.patients import patients_tables
from chartgraph.api.review import review_tables
from chartgraph.api.runs import current_runs, require_study, warn_if_out_of_date
from chartgraph.api.sentiment import sentiment_figures, sentiment_tables
from chartgraph.api.study import selection_record
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError, NotEnoughDataError
from chartgraph.private_files import private_file
from chartgraph.views.table_files import TABLE_FORMATS, save_table, save_tables, save_workbook

_Readers = Mapping[str, Callable[[Graph, str, str], Mapping[str, Any]]]
_TABLES: _Readers = {
    "clusters": clusters_tables,
    "associations": associations_tables,
    "patients": patients_tables,
    "sentiment": sentiment_tables,
}
_FIGURES: _Readers = {
    "clusters": clusters_figures,
    "associations": associations_figures,
    "sentiment": sentiment_figures,
}
_RUN_COLUMNS = ["analysis", "recipe", "by", "seed", "finished", "out_of_date", "vocabulary"]


def result_tables(
    graph: Graph, study: str = "all", recipe: str = "default"
) -> dict[str, pd.DataFrame]:
    """Every table of the study's results, how its cohort was chosen, and the record of each run."""
    results = _gather(graph, study, recipe, _TABLES)
    records = [
        {key: run.get(key) for key in _RUN_COLUMNS}
        | {key: json.dumps(run[key]) for key in ("settings", "versions")}
        for run in current_runs(graph, study, recipe=recipe)
    ]
    steps, codes = selection_record(graph, study)
    context = {"runs": records, "study_steps": steps, "study_codes": codes}
    frames = {name: pd.DataFrame(rows) for name, rows in context.items() if rows}
    return frames | results | review_tables(graph, study)


def export_tables(
    graph: Graph,
    output: Path | str,
    study: str = "all",
    recipe: str = "default",
    form: str | None = None,
) -> list[Path]:
    """Into a folder, or into one workbook where `output` ends in .xlsx."""
    output = Path(output)
    form = _format_of(output, form)
    is_file = output.suffix.lower() == f".{form}"
    if is_file and form != "xlsx":
        raise ChartgraphError(
            f"There are several tables, and a {form} file holds one. Give --output a folder, with "
            f"--format {form}, or a workbook such as tables.xlsx."
        )
    tables = result_tables(graph, study, recipe)
    return [save_workbook(tables, output)] if is_file else save_tables(tables, output, form)


def export_matrix(
    graph: Graph,
    output: Path | str,
    study: str = "all",
    source: str | None = None,
    blank_unmentioned: bool = False,
) -> list[Path]:
    """The patient-by-symptom matrix and its codebook, in the format that `output` ends in."""
    output = Path(output)
    if output.suffix.lower()[1:] not in TABLE_FORMATS:
        raise ChartgraphError(
            "Give --output a file ending in .csv, .xlsx or .parquet. SPSS and R read the first two."
        )
    matrix = symptom_matrix(graph, study, source, blank_unmentioned)
    if output.suffix.lower() == ".xlsx":
        return [save_workbook({"matrix": matrix.table, "codebook": matrix.codebook}, output)]
    codebook = output.with_stem(f"{output.stem}_codebook")
    return [save_table(matrix.table, output), save_table(matrix.codebook, codebook)]


def export_figures(
    graph: Graph, output: Path | str, study: str = "all", recipe: str = "default", form: str = "png"
) -> list[Path]:
    from chartgraph.views.figure import save_figures

    return save_figures(_gather(graph, study, recipe, _FIGURES), Path(output), form)


def export_graphml(
    graph: Graph,
    output: Path | str,
    study: str = "all",
    recipe: str = "default",
    edges: Sequence[str] = (),
) -> Path:
    network = study_network(graph, study, recipe, edges)
    with private_file(Path(output)) as draft:
        nx.write_graphml(network, draft, infer_numeric_types=True)
    return Path(output)


def _gather(graph: Graph, study: str, recipe: str, readers: _Readers) -> dict[str, Any]:
    """What each analysis that has run offers, with its own name put before a name of one word."""
    require_study(graph, study)
    runs = [run for run in current_runs(graph, study, recipe=recipe) if run["analysis"] in readers]
    if not runs:
        raise NotEnoughDataError(
            f"Study {study} has nothing to export by the {recipe} recipe yet. "
            "Run `chartgraph analyze` first."
        )
    warn_if_out_of_date(run for run in runs if run["analysis"] == "sentiment")
    return {
        name if "_" in name or name == analysis else f"{analysis}_{name}": result
        for analysis, read in readers.items()
        if any(run["analysis"] == analysis for run in runs)
        for name, result in read(graph, study, recipe).items()
    }


def _format_of(output: Path, asked: str | None) -> str:
    named = output.suffix.lower()[1:]
    if asked not in (None, *TABLE_FORMATS):
        raise ChartgraphError(f"Tables can be saved as {', '.join(TABLE_FORMATS)}.")
    if named in TABLE_FORMATS and asked not in (None, named):
        raise ChartgraphError(f"--output ends in .{named}, but --format is {asked}. Drop one.")
    return named if named in TABLE_FORMATS else asked or "csv"
