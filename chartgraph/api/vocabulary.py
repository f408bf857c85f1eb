"""The user's own terms, which a home remembers."""

from collections.abc import Sequence
from pathlib import Path

from chartgraph.server import Home


def remembered_files(home: Home) -> list[Path]:
    return sorted(home.vocabulary.glob("*"))


def remember(home: Home, files: Sequence[Path]) -> None:
    contents = [file.read_bytes() for file in files]
    for former in remembered_files(home):
        former.unlink()
    home.create()
    home.vocabulary.mkdir(exist_ok=True)
    for number, (file, content) in enumerate(zip(files, contents, strict=True)):
        (home.vocabulary / f"{number:02}-{file.name}").write_bytes(content)
