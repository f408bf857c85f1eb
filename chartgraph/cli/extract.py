from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_rows

app = typer.Typer()


@app.command()
def extract(
    paths: Annotated[list[Path], typer.Argument(help="Tables of notes, text files or folders.")],
    vocabulary: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Use these terms, not the home's; built-in uses none."),
    ] = None,
    column: options.ColumnOption = None,
    date_order: options.DateOrderOption = None,
    encoding: options.EncodingOption = None,
    sheet: options.SheetOption = None,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
) -> None:
    """Print the symptoms, diseases and medications in notes. Needs no database."""
    from chartgraph.api.extract import COLUMNS, mention_rows, texts_in_files
    from chartgraph.loaders.inputs import Inputs

    inputs = Inputs(
        paths,
        columns=options.pairs("--column", column),
        date_order=date_order and date_order.value,
        encoding=encoding,
        sheet=sheet,
    )
    terms = options.vocabulary_files(vocabulary)
    print_rows(COLUMNS, mention_rows(texts_in_files(inputs), terms, home), form)
