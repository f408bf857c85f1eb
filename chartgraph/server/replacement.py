"""Replace a home's store whole or not at all.

The new store is built in a draft, laid out as a Neo4j home. Renaming the draft is the one step
that decides: before it the old store stands, and after it any later start finishes the move.
"""

import shutil
from pathlib import Path

from chartgraph.server.home import Home


def accept_draft(home: Home) -> None:
    """No server of the home may be running."""
    home.draft.rename(_accepted(home))
    settle(home)


def settle(home: Home) -> None:
    """Finish an accepted replacement, and drop a draft that never was."""
    accepted = _accepted(home)
    if accepted.exists():
        for part in ("data/databases/neo4j", "data/transactions/neo4j"):
            _move_over(accepted / part, home.database / part)
        _move_over(accepted / "vocabulary", home.vocabulary)
        for leftovers in ("logs", "tmp"):
            _remove(home.database / leftovers)
        _remove(accepted)
    _remove(home.draft)


def _accepted(home: Home) -> Path:
    return home.database / "accepted"


def _move_over(new: Path, old: Path) -> None:
    if new.exists():
        _remove(old)
        old.parent.mkdir(parents=True, exist_ok=True)
        new.rename(old)


def _remove(folder: Path) -> None:
    if folder.is_symlink():
        folder.unlink()
    elif folder.exists():
        shutil.rmtree(folder)
