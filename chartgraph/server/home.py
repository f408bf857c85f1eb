"""The folder that holds one database and its settings."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_data_path

from chartgraph.errors import ChartgraphError
from chartgraph.messages import log
from chartgraph.private_files import private_file

if TYPE_CHECKING:
    from filelock import BaseFileLock

DRAFT = "draft"
_OWN_FOLDERS = {"database", "vocabulary", "demo"}


class Home:
    """One database, its password and the user's vocabulary."""

    def __init__(self, path: Path | str | None = None) -> None:
        chosen = path or os.environ.get("CHARTGRAPH_HOME") or user_data_path("chartgraph", False)
        self.path = Path(chosen).expanduser().resolve()
        self.vocabulary = self.path / "vocabulary"
        self.database = self.path / "database"
        self.settings = self.database / "settings.json"
        self.state = self.database / "running.json"
        self.store = self.database / "data" / "databases" / "neo4j"
        self.draft = self.database / DRAFT

    def create(self) -> None:
        """Make the folder, readable by its owner only."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A folder that also holds other things may be shared on purpose: close only our part.
            if {entry.name for entry in self.path.iterdir()} <= _OWN_FOLDERS:
                self.path.chmod(0o700)
            self.database.mkdir(mode=0o700, exist_ok=True)
            self.database.chmod(0o700)
        except OSError as error:
            raise ChartgraphError(
                f"Cannot use {self.path} as a home: {error.strerror}. "
                "Name a folder that you can write to, with --home or CHARTGRAPH_HOME."
            ) from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other commands from starting or stopping the server. May be nested."""
        from filelock import Timeout

        self.create()
        try:
            self._lock.acquire(timeout=1)
        except Timeout:
            log.info("Waiting for another chartgraph command that is using this home.")
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.database / "server.lock")


def read_json(path: Path) -> dict[str, Any]:
    """A missing or damaged file reads as empty: the next start writes it afresh."""
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}


def write_json(path: Path, content: dict[str, Any]) -> None:
    """Replace the file in one step, readable by its owner only."""
    with private_file(path) as draft:
        draft.write_text(json.dumps(content, indent=2), encoding="utf-8")
