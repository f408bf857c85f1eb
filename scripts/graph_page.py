"""Write docs/graph.md from the schema: python -m scripts.graph_page"""

from collections.abc import Mapping
from itertools import groupby
from pathlib import Path

from chartgraph.cypher.schema import LABELS, RELATIONSHIPS, Property

PAGE = Path(__file__).parents[1] / "docs" / "graph.md"
MARK = "<!-- The rest is written by `python -m scripts.graph_page`. -->"


def page() -> str:
    introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    nodes = [(f"`{label.name}`: {label.meaning}", label.properties) for label in LABELS]
    edges = [
        (f"`(:{'|'.join(e.starts)})-[:{e.name}]->(:{e.end})`: {e.meaning}", e.properties)
        for e in RELATIONSHIPS
    ]
    return (
        f"{introduction}{MARK}\n\n## Nodes\n{_section(nodes)}\n## Relationships\n{_section(edges)}"
    )


def _section(entries: list[tuple[str, Mapping[str, Property]]]) -> str:
    """Neighbours with the same properties share one table."""
    lines = []
    for properties, group in groupby(entries, lambda entry: entry[1]):
        lines += ["", *(f"- {heading}" for heading, _ in group)]
        if properties:
            lines += ["", "| Property | Type | Meaning |", "|---|---|---|"]
            lines += [f"| `{name}` | {p.type} | {p.meaning} |" for name, p in properties.items()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
