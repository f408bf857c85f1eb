"""The `chartgraph` command."""

import errno
import io
import logging
import os
import sys
from typing import Annotated

import typer

from chartgraph.cli import (
    analyze,
    db,
    demo,
    export,
    extract,
    forget,
    load,
    options,
    query,
    report,
    review,
    study,
    timeline,
    vocabulary,
)
from chartgraph.errors import ChartgraphError
from chartgraph.garbage import collect_garbage_rarely
from chartgraph.messages import log

# Plain help and tracebacks: rich's are slow to load, and would show variables that hold notes.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _module in (
    demo,
    load,
    study,
    analyze,
    query,
    timeline,
    report,
    export,
    review,
    extract,
    vocabulary,
    forget,
    db,
):
    app.add_typer(_module.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"chartgraph {version('chartgraph')}")
        raise typer.Exit


@app.callback()
def chartgraph(
    home: options.HomeOption = None,
    uri: options.UriOption = None,
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Turn clinical notes into a Neo4j graph that you can question. Start with `demo`."""
    if home:
        os.environ["CHARTGRAPH_HOME"] = str(home)
    if uri:
        os.environ["CHARTGRAPH_URI"] = uri


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    collect_garbage_rarely()
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    # The driver's own log repeats the server's messages, which may quote a note.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    try:
        app(prog_name="chartgraph")
    except ChartgraphError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        remedy = "Free some space" if error.errno == errno.ENOSPC else "Check the path"
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}. {remedy}, and run the command again.")
