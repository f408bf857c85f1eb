"""The colour and size of each label and relationship, which Browser and Bloom share."""

from typing import NamedTuple

from chartgraph.cypher.schema import COLOUR_LABELS, Label
from chartgraph.statuses import STATUS_OF
from chartgraph.views.palette import CLUSTER_COLOURS, STATUS_COLOURS, UNCLUSTERED_COLOUR


class Look(NamedTuple):
    colour: str
    diameter: int  # pixels


# Pale, so that the strong colours are left to tell clusters apart.
_LOOKS = {
    "Patient": Look("#FFE08A", 90),
    "Note": Look("#F4F0E4", 118),
    "Encounter": Look("#D9C8AE", 118),
    "Code": Look("#D5CCF0", 80),
    "Concept": Look(UNCLUSTERED_COLOUR, 110),
    "Symptom": Look("#C9DDF0", 110),
    "Disease": Look("#F5B8B0", 120),
    "Medication": Look("#BFE5C4", 110),
    "Cluster": Look("#2B3440", 140),
    "Run": Look("#FFF200", 140),  # the saved queries draw one only when it is out of date
}
_BOOKKEEPING = Look("#E3E5E8", 90)
_RESULT_COLOURS = {
    "CO_OCCURS": "#4A5563",
    "SIMILAR_TO": "#17A2A8",
    "ASSOCIATED_WITH": "#A6264C",
    "RESEMBLES": "#B5A800",
}

CLUSTER_COLOUR_OF = dict(zip(COLOUR_LABELS, CLUSTER_COLOURS, strict=True))


def look_of(label: str) -> Look:
    return _LOOKS.get(label, _BOOKKEEPING)


def caption_keys(label: Label) -> list[str]:
    return ["notice", label.caption] if label.name == "Run" else [label.caption]


def colour_of(relationship: str) -> str:
    if relationship in STATUS_OF:
        return STATUS_COLOURS[STATUS_OF[relationship]]
    return _RESULT_COLOURS.get(relationship, UNCLUSTERED_COLOUR)


def text_colour_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return "#1A1A1A" if 0.299 * red + 0.587 * green + 0.114 * blue > 145 else "#FFFFFF"
