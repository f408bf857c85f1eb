"""`chartgraph db`: the managed server."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chartgraph.cli.clock import clock_paused
from chartgraph.cli.options import Format, FormatOption, HomeOption, YesOption
from chartgraph.cli.output import print_rows
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log

if TYPE_CHECKING:
    from chartgraph.server import Endpoint

app = typer.Typer(
    name="db", help="Start, stop, open and back up the local database.", no_args_is_help=True
)
BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, a zip file.")]


@app.command()
def start(home: HomeOption = None) -> None:
    """Start the database. Other commands do so when they need it."""
    endpoint = _started(home)
    log.info(f"Neo4j is running at {endpoint.uri}, with Browser at {endpoint.browser}")


@app.command()
def stop(
    every: Annotated[bool, typer.Option("--all", help="Stop those of all your homes.")] = False,
    home: HomeOption = None,
) -> None:
    """Stop the database. Its data is kept."""
    from chartgraph import server

    folder = server.Home(home)
    stopped = [folder.path] if server.stop(folder) else []
    stopped += server.stop_all() if every else []
    log.info("\n".join(f"Stopped Neo4j in {path}" for path in stopped) or "Neo4j was not running.")


@app.command()
def status(form: FormatOption = Format.table, home: HomeOption = None) -> None:
    """Say whether the database is running, and where."""
    from chartgraph import server

    folder = server.Home(home)
    endpoint = server.running(folder)
    row = (True, endpoint.uri, endpoint.browser) if endpoint else (False, None, None)
    print_rows(("running", "uri", "browser", "home"), [(*row, str(folder.path))], form)


@app.command()
def credentials(form: FormatOption = Format.table, home: HomeOption = None) -> None:
    """Print the user name and password, for Browser or a driver."""
    endpoint = _started(home)
    print_rows(("username", "password"), [(endpoint.username, endpoint.password)], form)


@app.command("open")
def open_browser(home: HomeOption = None) -> None:
    """Open Neo4j Browser on the graph, and print the password to sign in with."""
    import webbrowser

    from chartgraph.api.db import sign_in_url

    _refuse_other_server("Open its Browser yourself; `chartgraph export browser` has the style.")
    endpoint = _started(home)
    url = sign_in_url(endpoint)
    print(f"Browser:  {url}\nUsername: {endpoint.username}\nPassword: {endpoint.password}")
    # With no display, webbrowser would take over the terminal with a text browser.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(url)
    else:
        ports = (address.split(":")[2].split("/")[0] for address in (url, endpoint.uri))
        tunnels = " ".join(f"-L {port}:127.0.0.1:{port}" for port in ports)
        log.info(f"To open it from another computer, first run there: ssh {tunnels} THIS_SERVER")


@app.command()
def backup(file: BackupFile, yes: YesOption = False, home: HomeOption = None) -> None:
    """Write the graph and your vocabulary to one file."""
    from chartgraph.api import backup as api

    _refuse_other_server("Back it up with its own tools.")
    if file.is_file() and not yes:
        confirm(f"This would replace {file}.")
    api.backup(file, home)
    log.info(f"Wrote {file}. It holds the notes: keep it as you keep them.")


@app.command()
def restore(file: BackupFile, yes: YesOption = False, home: HomeOption = None) -> None:
    """Replace the graph and your vocabulary with a backup's."""
    from chartgraph.api import backup as api

    _refuse_other_server("Restore it with its own tools.")
    try:
        api.restore(file, home, replace=yes)
    except api.HomeNotEmptyError as warning:
        confirm(str(warning))
        api.restore(file, home, replace=True)
    log.info(f"Restored {file}")


def confirm(warning: str) -> None:
    try:
        with clock_paused():
            agreed = typer.confirm(f"{warning} Go on?", err=True)
    except typer.Abort:
        agreed = False
    if not agreed:
        raise ChartgraphError("Nothing was changed. To go on without being asked, add --yes.")


def _started(home: Path | None) -> "Endpoint":
    from chartgraph.api.db import start_server
    from chartgraph.server import Home

    return start_server(Home(home))


def _refuse_other_server(remedy: str) -> None:
    if os.environ.get("CHARTGRAPH_URI"):
        raise ChartgraphError(
            f"This is for the managed database, but --uri or CHARTGRAPH_URI names another. {remedy}"
        )
