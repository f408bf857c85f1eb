"""`chartgraph export tables`, `matrix`, `figures` and `graphml`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.messages import log

app = typer.Typer()


class TableFormat(StrEnum):
    csv = "csv"
    xlsx = "xlsx"
    parquet = "parquet"


@app.command()
def tables(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A folder, or a workbook ending in .xlsx.")
    ] = Path("chartgraph-tables"),
    form: Annotated[
        TableFormat | None,
        typer.Option("--format", case_sensitive=False, help="The files' type; csv if unsaid."),
    ] = None,
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Write every table of a study's results as CSV, Excel or Parquet."""
    from chartgraph.api.export import export_tables

    with options.open_graph(home, uri) as graph:
        paths = export_tables(graph, output, study, recipe.value, form and form.value)
    log.info(
        f"Wrote {_named(paths)}. Small counts are not hidden, and the table of similar patients "
        "holds patient ids: to share results, use `chartgraph report`."
    )


@app.command()
def matrix(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A file ending in .csv, .xlsx or .parquet.")
    ] = Path("chartgraph-matrix.csv"),
    blank_unmentioned: Annotated[
        bool,
        typer.Option("--blank-unmentioned", help="Write 0 only for a symptom that was denied."),
    ] = False,
    study: options.StudyOption = "all",
    source: options.SourceOption = None,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Write a row for each patient and a column for each symptom, for R or SPSS."""
    from chartgraph.api.export import export_matrix

    with options.open_graph(home, uri) as graph:
        paths = export_matrix(graph, output, study, source, blank_unmentioned)
    log.info(f"Wrote {_named(paths)}. The matrix holds patient ids and attributes.")


@app.command()
def figures(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = Path("chartgraph-figures"),
    form: Annotated[
        options.FigureFormat,
        typer.Option("--format", "--figure-format", case_sensitive=False, help="The files' type."),
    ] = options.FigureFormat.png,
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Draw every figure of a study's results."""
    from chartgraph.api.export import export_figures

    with options.open_graph(home, uri) as graph:
        paths = export_figures(graph, output, study, recipe.value, form.value)
    log.info(f"Wrote {_named(paths)}." if paths else "These results have nothing to draw.")


@app.command()
def graphml(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")
    ] = Path("chartgraph.graphml"),
    edges: Annotated[
        list[str] | None,
        typer.Option(metavar="TYPE", help="Only these, such as CO_OCCURS; may be repeated."),
    ] = None,
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Write a study's network of concepts for Gephi, Cytoscape or igraph."""
    from chartgraph.api.export import export_graphml

    with options.open_graph(home, uri) as graph:
        path = export_graphml(graph, output, study, recipe.value, edges or ())
    log.info(f"Wrote {path}.")


def _named(paths: list[Path]) -> str:
    if len(paths) > 2:
        return f"{len(paths)} files in {paths[0].parent}"
    return " and ".join(map(str, paths))
