from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.messages import log

app = typer.Typer()


@app.command()
def report(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = Path("report.html"),
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Write one page on a study, with no note text, patient id or small count."""
    from chartgraph.api.report import write_report

    with options.open_graph(home, uri) as graph:
        path = write_report(graph, output, study, recipe.value)
    log.info(f"Wrote {path}")
