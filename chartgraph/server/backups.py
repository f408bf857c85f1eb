"""A backup is a zip file: Neo4j's own dump, the user's vocabulary, and the graph's format."""

import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chartgraph.errors import ChartgraphError
from chartgraph.private_files import private_file
from chartgraph.server.home import Home
from chartgraph.server.jars import NEO4J_VERSION
from chartgraph.server.java import run_admin
from chartgraph.server.lifecycle import fresh_draft, replace_store

_MANIFEST = "chartgraph.json"
_DUMP = "neo4j.dump"
_UNCHANGED = "The database is as it was."


def write_backup(home: Home, file: Path, graph_format: int) -> None:
    """The server must have stopped cleanly. `file` appears only once it is whole."""
    with fresh_draft(home) as draft, _written_whole(file) as archive:
        arguments = ("database", "dump", "neo4j", f"--to-path={draft.name}")
        run_admin(home.database, *arguments, failure="The backup was not written.")
        archive.writestr(_MANIFEST, json.dumps({"format": graph_format, "neo4j": NEO4J_VERSION}))
        archive.write(draft / _DUMP, _DUMP)
        for path in sorted(home.vocabulary.rglob("*")):
            archive.write(path, path.relative_to(home.path))


def backup_format(file: Path) -> int:
    with _opened(file) as archive:
        return int(json.loads(archive.read(_MANIFEST))["format"])


def restore_backup(home: Home, file: Path) -> None:
    """Nothing in the home changes until the whole backup has been read and checked."""
    with fresh_draft(home) as draft:
        with _opened(file) as archive:
            vocabulary = [name for name in archive.namelist() if name.startswith("vocabulary/")]
            members = [archive.getinfo(name) for name in (_DUMP, *vocabulary)]
            if sum(member.file_size for member in members) > shutil.disk_usage(draft).free:
                raise ChartgraphError(f"There is no room in {home.path} for {file}. {_UNCHANGED}")
            (draft / "vocabulary").mkdir()
            archive.extractall(draft, members)  # checks each member's CRC
        failure = f"{file} could not be restored. {_UNCHANGED}"
        run_admin(draft, "database", "load", "neo4j", "--from-path=.", failure=failure)
        replace_store(home)


@contextmanager
def _written_whole(file: Path) -> Iterator[zipfile.ZipFile]:
    with private_file(file) as partial, partial.open("wb") as output:
        with zipfile.ZipFile(output, "w", strict_timestamps=False) as archive:
            yield archive
        output.flush()
        os.fsync(output)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    if not file.is_file():
        raise ChartgraphError(f"There is no file {file}. Name one that `db backup` wrote.")
    damage = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except damage as error:
        raise ChartgraphError(
            f"{file} is damaged, or is not a backup from `chartgraph db backup`. {_UNCHANGED}"
        ) from error
