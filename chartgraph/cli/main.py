"""The `chartgraph` command."""

import errno
import gc
import io
import logging
import os
import sys
from contextlib import suppress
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
from chartgraph.cli.clock import showing_clock
from chartgraph.cli.interrupts import EXIT_CODE, follows_interrupt, prompt_interrupts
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
    context: typer.Context,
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
    context.with_resource(prompt_interrupts())
    context.with_resource(showing_clock())


class _ToStandardError(logging.Handler):
    """Looks the stream up each time, since the clock and the progress bars stand in for it."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a terminal that has closed must not end the work
            print(self.format(record), file=sys.stderr, flush=True)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    collect_garbage_rarely()
    log.addHandler(_ToStandardError())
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
    except BaseException as error:
        if follows_interrupt(error):
            sys.exit(EXIT_CODE)
        raise
    finally:
        gc.freeze()  # or Python would search all that is left for garbage as it exits
