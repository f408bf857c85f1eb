from pathlib import Path
from typing import Annotated, Any

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_rows
from chartgraph.errors import ChartgraphError

app = typer.Typer()


def _file(meaning: str) -> Any:
    return typer.Option(metavar="FILE", help=meaning)


@app.command()
def load(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Tables of notes, or folders: text files, MIMIC, OMOP or FHIR."),
    ] = None,
    patients: Annotated[list[Path] | None, _file("A table of patients.")] = None,
    encounters: Annotated[list[Path] | None, _file("A table of visits or stays.")] = None,
    codes: Annotated[list[Path] | None, _file("A table of diagnoses, drugs or labs.")] = None,
    mentions: Annotated[list[Path] | None, _file("Mentions from another tool.")] = None,
    survey: Annotated[list[Path] | None, _file("A survey, with a column a symptom.")] = None,
    column: options.ColumnOption = None,
    date_order: options.DateOrderOption = None,
    encoding: options.EncodingOption = None,
    sheet: options.SheetOption = None,
    prefix: Annotated[str, typer.Option(help="Put before ids, to keep two sources apart.")] = "",
    keep_column: Annotated[
        list[str] | None, typer.Option(metavar="HEADER", help="Load an identifying column.")
    ] = None,
    line_joiner: Annotated[str, typer.Option(help="Put between a note's numbered lines.")] = "",
    labs: Annotated[bool, typer.Option("--labs", help="Load a data set's labs too.")] = False,
    survey_item: Annotated[
        list[str] | None, typer.Option(metavar="HEADER", help="A survey column that is an item.")
    ] = None,
    survey_absent: Annotated[
        float | None, typer.Option(metavar="NUMBER", help="The survey's answer for 'absent'.")
    ] = None,
    vocabulary: Annotated[
        list[Path] | None, _file("Your own terms, which are remembered; built-in forgets them.")
    ] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Read the stored notes again.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how the columns are read; write nothing.")
    ] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes that read notes; one a core by default.")
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Send the notes to a Dask cluster to read."),
    ] = None,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Load notes and other tables. Loading again adds what is new and skips the rest."""
    options.import_driver_quickly()
    from chartgraph.api.load import load_inputs, preview
    from chartgraph.loaders.inputs import Inputs

    inputs = Inputs(
        paths=paths or (),
        patients=patients or (),
        encounters=encounters or (),
        codes=codes or (),
        mentions=mentions or (),
        survey=survey or (),
        columns=options.pairs("--column", column),
        date_order=date_order and date_order.value,
        encoding=encoding,
        sheet=sheet,
        prefix=prefix,
        keep_columns=keep_column or (),
        line_joiner=line_joiner.replace("\\n", "\n"),
        labs=labs,
        survey_items=survey_item or (),
        survey_absent=survey_absent,
    )
    if not (inputs.names_files or vocabulary or refresh):
        raise ChartgraphError("Name a file to load, as in: chartgraph load notes.csv")
    if dry_run:
        print_rows(*preview(inputs), form)
        return
    terms = options.vocabulary_files(vocabulary)
    with options.open_graph(home, uri) as graph:
        print_rows(*load_inputs(graph, inputs, terms, refresh, workers, scheduler), form)
