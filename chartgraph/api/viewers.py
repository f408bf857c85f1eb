"""Files that set up Neo4j Browser and Bloom on another server. They hold no patient data."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from chartgraph.views import bloom, browser

if TYPE_CHECKING:
    from chartgraph.cypher.graph import Graph


def export_browser(folder: Path | str) -> list[Path]:
    """Write Browser's style, favourites and guide into `folder`."""
    contents = {
        "chartgraph.grass": browser.grass_file().encode(),
        "favourites.zip": browser.favourites_zip(),
        "favourites.csv": browser.favourites_csv().encode(),
        "guide.html": browser.guide_page().encode(),
    }
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        Path(folder, name).write_bytes(content)
    return [Path(folder, name) for name in contents]


def export_bloom(
    graph: "Graph", file: Path | str, study: str = "all", recipe: str = "default"
) -> Path:
    """Write a perspective whose phrases read `study`, to `file` or into it if it is a folder."""
    from chartgraph.api.runs import require_study

    if study != "all":
        require_study(graph, study)
    most_patients = graph.read("bloom/most_patients")[0]["patients"]
    path = Path(file, "perspective.json") if Path(file).is_dir() else Path(file)
    path.parent.mkdir(parents=True, exist_ok=True)
    perspective = bloom.perspective(study, recipe, most_patients)
    path.write_text(json.dumps(perspective, indent=1), encoding="utf-8")
    return path
