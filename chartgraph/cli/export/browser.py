"""`chartgraph export browser`."""

from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli.options import HomeOption
from chartgraph.messages import log

app = typer.Typer()


@app.command()
def browser(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = Path("chartgraph-browser"),
    _: HomeOption = None,
) -> None:
    """Write Neo4j Browser's style and favourites, for a server of your own."""
    from chartgraph.api.viewers import export_browser

    style, favourites, *_others = export_browser(output)
    log.info(f"Wrote {output}. Drop {style.name} and {favourites.name} on Browser's window.")
