"""`chartgraph export bloom`."""

from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.messages import log

app = typer.Typer()


@app.command()
def bloom(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")
    ] = Path("chartgraph-bloom.json"),
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Write a Bloom perspective: categories, colours, search phrases and scene actions."""
    from chartgraph.api.viewers import export_bloom

    with options.open_graph(home, uri) as graph:
        path = export_bloom(graph, output, study, recipe.value)
    log.info(
        f"Wrote {path}. Import it in Bloom's perspective gallery. Bloom needs the graph in "
        "Neo4j Desktop, Aura or Enterprise: see docs/browser.md."
    )
