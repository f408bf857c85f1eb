"""The graph model, declared once. Constraints, the manual, Browser and Bloom derive from it."""

from chartgraph.cypher.schema import found, loaded
from chartgraph.cypher.schema.parts import Label, Property, Relationship

__all__ = [
    "COLOUR_LABELS",
    "FORMAT",
    "LABELS",
    "RELATIONSHIPS",
    "Label",
    "Property",
    "Relationship",
    "constraints",
]

FORMAT = 1
COLOUR_LABELS = tuple(f"Colour{number}" for number in range(1, 13))
LABELS = loaded.LABELS + found.LABELS
RELATIONSHIPS = loaded.RELATIONSHIPS + found.RELATIONSHIPS


def constraints() -> dict[str, str]:
    """The statement that makes each uniqueness constraint, by the constraint's name."""
    statements = {}
    for label in LABELS:
        if label.key:
            name = f"chartgraph_{label.name.lower()}"
            key = ", ".join(f"n.{part}" for part in label.key)
            statements[name] = (
                f"CREATE CONSTRAINT {name} IF NOT EXISTS "
                f"FOR (n:{label.name}) REQUIRE ({key}) IS UNIQUE"
            )
    return statements
