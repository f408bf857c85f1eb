"""Built vocabularies, kept in the user's cache folder under a hash of all that went into them."""

import hashlib
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from chartgraph.cache_folder import cache_folder
from chartgraph.extraction.vocabulary.lookup import Vocabulary
from chartgraph.private_files import private_file

_KEPT_FILES = 12


def cached(inputs: Iterable[Path], build: Callable[[], Vocabulary]) -> Vocabulary:
    key = hashlib.sha256(sys.version.encode())  # marshal's format belongs to a Python version
    for path in inputs:
        with path.open("rb") as file:
            key.update(path.suffix.encode() + hashlib.file_digest(file, "sha256").digest())
    entry = cache_folder() / "vocabulary" / f"{key.hexdigest()[:32]}.bin"
    with suppress(OSError, EOFError, ValueError, TypeError):
        return Vocabulary.unpacked(entry.read_bytes())
    built = build()
    # Without a folder to write to, each run builds it again.
    with suppress(OSError):
        with private_file(entry) as draft:
            draft.write_bytes(built.packed())
        entries = sorted(entry.parent.glob("[!.]*.bin"), key=lambda each: each.stat().st_mtime)
        for old in entries[:-_KEPT_FILES]:
            old.unlink()
    return built
