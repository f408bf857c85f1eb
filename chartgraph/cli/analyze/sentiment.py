from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.analyze.figures import save
from chartgraph.cli.output import print_frame

app = typer.Typer()


@app.command()
def sentiment(
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ATTRIBUTE",
            help="Of patient, encounter or note; or age, day, note_type. Two: day,outcome.",
        ),
    ] = None,
    adjust: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ATTRIBUTES", help="Hold these equal beside the note type; `none` for nothing."
        ),
    ] = None,
    lexicon: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Your own: a table, or word lists. May be repeated."),
    ] = None,
    keep_copied: Annotated[
        bool, typer.Option("--keep-copied", help="Also read text copied from earlier notes.")
    ] = False,
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    seed: options.SeedOption = 0,
    figures: options.FiguresOption = None,
    figure_format: options.FigureFormatOption = options.FigureFormat.png,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Compare between groups how patients are doing, and how they are written about."""
    from chartgraph.api.sentiment import analyze_sentiment, sentiment_figures

    with options.open_graph(home, uri) as graph:
        groups = analyze_sentiment(
            graph,
            by or (),
            adjust=adjust or (),
            study=study,
            recipe=recipe.value,
            seed=seed,
            lexicon=lexicon or (),
            keep_copied=keep_copied,
        )
        if form is options.Format.table:
            # Among many groups these lists fill the screen, and the messages tell the main ones.
            lists = ["differs_from", "judging_differs_from"] if len(groups) > 4 else []
            groups = groups.drop(columns=lists, errors="ignore").dropna(axis=1, how="all")
        print_frame(groups, form)
        if figures:
            drawn = sentiment_figures(graph, study, recipe.value, newest_only=True)
            save(drawn, figures, figure_format)
