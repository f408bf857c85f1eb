"""Rewrite chartgraph/server/jars.txt. Needs Maven, which users do not.

After changing a version in chartgraph/server/jars.py, run `python -m scripts.list_jars`.
"""

import subprocess
import tempfile
from pathlib import Path

from chartgraph.server.jars import BROWSER_VERSION, JAR_LIST, NEO4J_VERSION, sha256_of

HEADER = "# SHA-256, bytes, place in a Maven repository. Written by scripts/list_jars.py.\n"


def resolve(neo4j_version: str, folder: Path) -> list[Path]:
    """Have Maven copy the server's jars below `folder`, laid out as in a repository."""
    roots = [
        ("org.neo4j", "neo4j", neo4j_version),
        ("org.neo4j.app", "neo4j-server", neo4j_version),
        ("org.neo4j.client", "neo4j-browser", BROWSER_VERSION),
    ]
    coordinates = "<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>"
    dependencies = "".join(f"<dependency>{coordinates.format(*r)}</dependency>" for r in roots)
    (folder / "pom.xml").write_text(
        f"<project><modelVersion>4.0.0</modelVersion>{coordinates.format('local', 'jars', 1)}"
        f"<dependencies>{dependencies}</dependencies></project>",
        encoding="utf-8",
    )
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
    options = ["-DincludeScope=runtime", "-Dmdep.useRepositoryLayout=true", "-DoutputDirectory=."]
    subprocess.run(["mvn", "--batch-mode", "--quiet", goal, *options], cwd=folder, check=True)
    return sorted(folder.rglob("*.jar"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lines = [
            f"{sha256_of(jar)} {jar.stat().st_size} {jar.relative_to(folder).as_posix()}\n"
            for jar in resolve(NEO4J_VERSION, Path(folder))
        ]
    JAR_LIST.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
