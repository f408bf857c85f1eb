from enum import StrEnum
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.analyze.figures import save
from chartgraph.cli.options import Format, Recipe
from chartgraph.cli.output import print_first_rows, print_frame
from chartgraph.errors import ChartgraphError

app = typer.Typer()


class Table(StrEnum):
    clusters = "clusters"
    symptoms = "symptoms"
    edges = "edges"
    patients = "patients"
    contrasts = "contrasts"


@app.command()
def clusters(
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = Recipe.default,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="ATTRIBUTES", help="Print who has each cluster, by these: age,sex."),
    ] = None,
    table: Annotated[
        Table | None, typer.Option(case_sensitive=False, help="Print this table of the result.")
    ] = None,
    compare: Annotated[
        str | None,
        typer.Option(metavar="STUDY", help="Instead, test whether that study's network differs."),
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a setting: unit=week, epochs=100."),
    ] = None,
    walker: Annotated[
        str | None,
        typer.Option(metavar="numpy|node2vec", help="What makes the paper recipe's walks."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**32 - 1, help="0 if unsaid, or for the paper's recipe 42."),
    ] = None,
    source: options.SourceOption = None,
    figures: options.FiguresOption = None,
    figure_format: options.FigureFormatOption = options.FigureFormat.png,
    form: options.FormatOption = Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Find the symptoms that come together, how stable their clusters are, and who has them."""
    paper = recipe is Recipe.paper
    if compare and (paper or by or table or figures):
        raise ChartgraphError("--compare takes no --recipe paper, --by, --table or --figures.")
    if not paper and (walker or table is Table.contrasts):
        raise ChartgraphError("--walker and --table contrasts belong to --recipe paper.")
    settings = options.pairs("--set", changes) | ({"walker": walker} if walker else {})

    from chartgraph.api import clusters as api

    with options.open_graph(home, uri) as graph:
        if compare:
            pairs = api.compare_studies(graph, study, compare, seed or 0, source, settings)
            print_first_rows(pairs, form)
            return
        found = api.analyze_clusters(graph, study, recipe.value, seed, source, by or (), settings)
        table = table or (Table.patients if by else Table.clusters)
        if table is not Table.clusters:
            found = api.clusters_tables(graph, study, recipe.value)[table.value]
        if table is Table.edges:
            print_first_rows(found, form)
        else:
            print_frame(found.dropna(axis=1, how="all") if form is Format.table else found, form)
        if figures:
            drawn = api.clusters_figures(graph, study, recipe.value)
            save(drawn, figures, figure_format)
