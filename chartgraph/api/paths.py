"""Files as a Python caller may name them: one or several, as text or as paths."""

import os
from collections.abc import Iterable
from pathlib import Path

from chartgraph.errors import ChartgraphError

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def page_path(output: Path | str, example: str) -> Path:
    """Where to write a web page. Under another ending, nothing would open it."""
    path = Path(output)
    if path.is_dir():
        raise ChartgraphError(f"{path} is a folder. Name a file, such as {path / example}.")
    if path.suffix.lower() not in (".html", ".htm"):
        raise ChartgraphError(
            f"This writes a web page, so the name must end in .html, as in {example}. "
            "For a PDF, print the page from your browser."
        )
    return path
