from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_first_rows

app = typer.Typer()


@app.command()
def patients(
    study: options.StudyOption = "all",
    neighbours: Annotated[int, typer.Option(help="How many others for each patient.")] = 10,
    seed: options.SeedOption = 0,
    source: options.SourceOption = None,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Find each patient's nearest others, by symptoms, diseases and drugs."""
    from chartgraph.api.patients import analyze_patients

    with options.open_graph(home, uri) as graph:
        print_first_rows(analyze_patients(graph, study, seed, source, neighbours), form)
