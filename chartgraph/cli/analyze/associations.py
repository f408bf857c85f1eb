from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.analyze.figures import save
from chartgraph.cli.output import print_first_rows

app = typer.Typer()


@app.command()
def associations(
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    window: Annotated[
        int | None,
        typer.Option(metavar="DAYS", help="The most days between the two of a pair; 30 if unsaid."),
    ] = None,
    seed: options.SeedOption = 0,
    source: options.SourceOption = None,
    figures: options.FiguresOption = None,
    figure_format: options.FigureFormatOption = options.FigureFormat.png,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Find the symptoms that go with each disease, drug and history, and cluster the diseases."""
    from chartgraph.api.association_results import associations_figures
    from chartgraph.api.associations import analyze_associations

    with options.open_graph(home, uri) as graph:
        table = analyze_associations(graph, study, recipe.value, seed, source, window)
        print_first_rows(table, form)
        if figures:
            save(associations_figures(graph, study, recipe.value), figures, figure_format)
