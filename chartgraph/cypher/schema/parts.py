"""What a declaration of the model is made of."""

from collections.abc import Mapping
from typing import NamedTuple


class Property(NamedTuple):
    type: str  # string, integer, float, boolean, date, time or list
    meaning: str


class Label(NamedTuple):
    name: str
    meaning: str
    caption: str
    properties: Mapping[str, Property]
    key: tuple[str, ...] = ()
    refines: str | None = None  # the label that every such node also has


class Relationship(NamedTuple):
    name: str
    starts: tuple[str, ...]
    end: str
    meaning: str
    properties: Mapping[str, Property]


def described(**texts: str) -> dict[str, Property]:
    return {name: Property(*text.split(": ", 1)) for name, text in texts.items()}
