"""The colour and size of each label and relationship, which Browser and Bloom share."""

from typing import NamedTuple

from chartgraph.cypher.schema import COLOUR_LABELS
from chartgraph.statuses import STATUS_OF
from chartgraph.views.palette import CLUSTER_COLOURS, STATUS_COLOURS, UNCLUSTERED_COLOUR


class Look(NamedTuple):
    colour: str
    diameter: int  # pixels


# Pale, so that the strong colours are left to tell clusters apart.
_LOOKS = {
    "Patient": Look("#FFE08A", 60),
    "Note": Look("#F4F0E4", 60),
    "Encounter": Look("#D9C8AE", 60),
    "Code": Look("#D5CCF0", 50),
    "Concept": Look(UNCLUSTERED_COLOUR, 70),
    "Symptom": Look("#C9DDF0", 70),
    "Disease": Look("#F5B8B0", 80),
    "Medication": Look("#BFE5C4", 70),
    "Cluster": Look("#2B3440", 100),
}
_BOOKKEEPING = Look("#E3E5E8", 60)
_RESULT_COLOURS = {
    "CO_OCCURS": "#4A5563",
    "SIMILAR_TO": "#17A2A8",
    "ASSOCIATED_WITH": "#A6264C",
    "RESEMBLES": "#B5A800",
}

CLUSTER_COLOUR_OF = dict(zip(COLOUR_LABELS, CLUSTER_COLOURS, strict=True))


def look_of(label: str) -> Look:
    return _LOOKS.get(label, _BOOKKEEPING)


def colour_of(relationship: str) -> str:
    if relationship in STATUS_OF:
        return STATUS_COLOURS[STATUS_OF[relationship]]
    return _RESULT_COLOURS.get(relationship, UNCLUSTERED_COLOUR)


def text_colour_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return "#1A1A1A" if 0.299 * red + 0.587 * green + 0.114 * blue > 145 else "#FFFFFF"
