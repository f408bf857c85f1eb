"""`chartgraph forget`."""

from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.db import confirm
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log

app = typer.Typer()


@app.command()
def forget(
    patients: Annotated[
        list[str] | None, typer.Argument(metavar="PATIENT...", help="The patients' ids.")
    ] = None,
    listed: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A table with a patient_id column."),
    ] = None,
    skip_unknown: Annotated[
        bool, typer.Option("--skip-unknown", help="Go on if some ids are not in the graph.")
    ] = False,
    yes: options.YesOption = False,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Erase patients from the graph and from the database's files."""
    from chartgraph.api import forget as api

    ids = [*(patients or ()), *(api.read_patient_ids(listed) if listed else ())]
    if not ids:
        raise ChartgraphError("Name the patients to erase, or a table of them with --from FILE.")
    with options.open_graph(home, uri) as graph:
        found = api.holdings(graph, ids, skip_unknown)
        totals = {"patients": len(found), **found.drop(columns="patient_id").sum().to_dict()}
        summary = ", ".join(f"{kind}: {count:,}" for kind, count in totals.items())
        if not yes:
            confirm(f"This erases for good ({summary}).")
        api.forget(graph, found["patient_id"].tolist())
    log.info(f"Erased ({summary}). Run `chartgraph analyze` to bring the results up to date.")
