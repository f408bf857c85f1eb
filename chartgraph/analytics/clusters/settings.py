"""The settings of each recipe. A user may change any of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from math import inf
from typing import Any, TypeVar

from chartgraph.errors import ChartgraphError


@dataclass(frozen=True)
class DefaultSettings:
    unit: str = "auto"
    min_patients: int = 5
    max_symptoms: int = 500
    resamples: int = 100
    symptoms_to_have: int = 2


@dataclass(frozen=True)
class PaperSettings:
    min_notes: int = 5
    max_symptoms: int = 500
    grouping: str = "encoder"
    encoder: str = "Xenova/all-MiniLM-L6-v2"
    group_distance: float = 0.2  # the paper gives none; this keeps its 19 groups apart
    min_edge: int = 5
    walker: str = "numpy"
    walk_length: int = 100
    walks: int = 10
    p: float = 0.5
    q: float = 2.0
    dimensions: int = 512
    window: int = 5
    epochs: int = 11_000
    min_k: int = 2
    max_k: int = 12
    symptoms_to_have: int = 1


Settings = TypeVar("Settings", DefaultSettings, PaperSettings)
_CHOICES = {
    "unit": ("auto", "patient", "note", "day", "week", "month"),
    "grouping": ("encoder", "none"),
    "walker": ("numpy", "node2vec"),
}
_RANGES = {
    "max_symptoms": (2, 1000),
    "resamples": (10, 10_000),
    "group_distance": (0, 2),
    "walk_length": (2, 10_000),
    "p": (0.01, 100),
    "q": (0.01, 100),
    "dimensions": (2, 4096),
    "walks": (1, 1000),
    "min_k": (2, inf),
    "max_k": (2, inf),
}


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Values may be text, as typed on a command line."""
    known, values = asdict(settings), {}
    for typed, value in changes.items():
        name = typed.lower().replace("-", "_")
        if name not in known:
            raise ChartgraphError(
                f"This recipe has no setting {typed!r}. Its settings are: {', '.join(known)}."
            )
        values[name] = _checked(name, type(known[name]), str(value))
    return replace(settings, **values)


def _checked(name: str, kind: type, text: str) -> Any:
    if kind is str:
        if text not in _CHOICES.get(name, (text,)):
            raise ChartgraphError(f"The setting {name} is one of: {', '.join(_CHOICES[name])}.")
        return text
    low, high = _RANGES.get(name, (1, inf))
    wanted = f"The setting {name} is a {'whole ' if kind is int else ''}number from {low}"
    wanted += " up." if high == inf else f" to {high}."
    try:
        number = kind(text)
    except ValueError as error:
        raise ChartgraphError(wanted) from error
    if not low <= number <= high:
        raise ChartgraphError(wanted)
    return number
