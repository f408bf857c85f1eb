"""Back up and restore a home: its graph and the user's vocabulary."""

from contextlib import nullcontext
from pathlib import Path

from chartgraph import server
from chartgraph.api.connect import connect_managed
from chartgraph.api.db import start_server
from chartgraph.cypher import schema
from chartgraph.errors import ChartgraphError
from chartgraph.server import Home, backups


def backup(file: Path | str, home: Path | str | None = None) -> None:
    """Write the home to `file`. Its server is stopped meanwhile."""
    file, folder = Path(file), Home(home)
    if file.is_dir():
        raise ChartgraphError(f"{file} is a folder. Name a file, such as {file / 'backup.zip'}.")
    if not folder.store.exists():
        raise ChartgraphError(f"There is no database in {folder.path} to back up. Check --home.")
    with folder.locked():
        was_running = server.running(folder) is not None
        # Starting recovers a store that crashed; the write lock lets a running load finish.
        with (
            connect_managed(folder) as graph,
            graph.writing() if graph.marker() else nullcontext(),
        ):
            server.stop(folder)
        try:
            backups.write_backup(folder, file, schema.FORMAT)
        except KeyboardInterrupt:
            was_running = False  # starting takes seconds, and is left to the next command
            raise
        finally:
            if was_running:
                start_server(folder)


def restore(file: Path | str, home: Path | str | None = None, *, replace: bool = False) -> None:
    """Make the home what it was at the backup. One that holds data needs `replace`."""
    file, folder = Path(file), Home(home)
    if (stored := backups.backup_format(file)) > schema.FORMAT:
        raise ChartgraphError(
            f"{file} holds a graph of format {stored}, and this chartgraph reads up to format "
            f"{schema.FORMAT}. Install a newer chartgraph."
        )
    with folder.locked():
        if not replace and _holds_data(folder):
            raise HomeNotEmptyError(f"Restoring would replace everything in {folder.path}.")
        backups.restore_backup(folder, file)
        start_server(folder)


class HomeNotEmptyError(ChartgraphError):
    """A restore needs the user's consent."""


def _holds_data(home: Home) -> bool:
    if any(home.vocabulary.glob("*")):
        return True
    if not home.store.exists():
        return False
    try:
        with connect_managed(home) as graph:
            return graph.read("store/counts")[0]["nodes"] > 0
    except ChartgraphError:
        return True  # a store that will not open may still be wanted
