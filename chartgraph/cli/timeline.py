import re
from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_frame
from chartgraph.messages import log

app = typer.Typer()


@app.command()
def timeline(
    patient: Annotated[str, typer.Argument(help="The patient's id.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", dir_okay=False, help="Or timeline-PATIENT.html."
        ),
    ] = None,
    form: Annotated[
        options.Format | None,
        typer.Option("--format", case_sensitive=False, help="Print the timeline as a table."),
    ] = None,
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    source: options.SourceOption = None,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Draw one patient's notes, symptoms, drugs and codes over time, as a web page."""
    from chartgraph.api import timeline as api

    with options.open_graph(home, uri) as graph:
        if output or not form:
            output = output or Path("timeline-" + re.sub(r"[^\w.-]", "_", patient)[:100] + ".html")
            api.write_timeline(graph, patient, output, study, recipe.value, source)
            log.info(f"Wrote {output}. Open it in a browser. It holds the patient's notes.")
        if form:
            print_frame(api.timeline(graph, patient, study, recipe.value, source), form)
