"""Neo4j's jars: the shipped list, and the cache that all homes share."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from chartgraph.cache_folder import cache_folder

NEO4J_VERSION = "5.26.30"
BROWSER_VERSION = "5.24.0"
JAR_LIST = Path(__file__).with_name("jars.txt")


@dataclass(frozen=True)
class Jar:
    sha256: str
    size: int
    location: str  # below the root of a Maven repository

    @property
    def name(self) -> str:
        return self.location.rpartition("/")[2]

    def is_intact(self, path: Path) -> bool:
        return path.is_file() and sha256_of(path) == self.sha256


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def listed_jars() -> list[Jar]:
    lines = JAR_LIST.read_text(encoding="utf-8").splitlines()
    fields = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(sha256, int(size), location) for sha256, size, location in fields]


def jar_folder() -> Path:
    return cache_folder() / f"neo4j-{NEO4J_VERSION}"


def ensure_jars() -> Path:
    """Check every jar against its sum, fetch those that fail, and return their folder."""
    folder = jar_folder()
    missing = [jar for jar in listed_jars() if not jar.is_intact(folder / jar.name)]
    if missing:
        from chartgraph.server.download import download

        download(missing, folder)
    return folder
