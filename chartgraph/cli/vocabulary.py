from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_frame

app = typer.Typer()


@app.command()
def vocabulary(
    term: Annotated[str, typer.Argument(help="A wording, a concept's id, or an ICD code.")],
    kinds: Annotated[
        bool, typer.Option("--kinds", help="Also list all that is a kind of it.")
    ] = False,
    files: Annotated[
        list[Path] | None,
        typer.Option("--vocabulary", metavar="FILE", help="Try these terms, not the home's."),
    ] = None,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
) -> None:
    """Look a term up: its concept, codes and wordings."""
    from chartgraph.api.vocabulary import look_up, remembered_files
    from chartgraph.server import Home

    files = options.vocabulary_files(files)
    terms = remembered_files(Home(home)) if files is None else files
    print_frame(look_up(term, terms, kinds), form)
