"""The files that `--vocabulary` names."""

from collections.abc import Sequence
from pathlib import Path

from chartgraph.errors import ChartgraphError

_UMLS_FILES = ("MRCONSO.RRF", "MRSTY.RRF")


def sources_in(paths: Sequence[Path]) -> list[tuple[Path, ...]]:
    """Each source's files: a table or an ontology is one file, UMLS is two."""
    return list(dict.fromkeys(map(_source, map(Path, paths))))


def _source(path: Path) -> tuple[Path, ...]:
    if not path.exists():
        raise ChartgraphError(f"There is no vocabulary file {path}. Check its name.")
    if path.is_file() and path.suffix.lower() != ".rrf":
        return (path,)
    folder = path if path.is_dir() else path.parent
    for place in (folder, folder / "META"):
        found = {file.name.upper(): file for file in place.glob("*")}
        if all(name in found for name in _UMLS_FILES):
            return tuple(found[name] for name in _UMLS_FILES)
    raise ChartgraphError(
        f"{folder} must hold both {' and '.join(_UMLS_FILES)} to be read as UMLS. "
        "Put them in one folder, or name a table or an OBO file."
    )
