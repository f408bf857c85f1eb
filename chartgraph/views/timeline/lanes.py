"""Where each mention and code is drawn, and which mentions are turning points."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from chartgraph.statuses import OWN_SOURCE
from chartgraph.views.palette import UNCLUSTERED_COLOUR, cluster_colour
from chartgraph.views.timeline.chart import Chart, Mention

ONSET, DENIAL = "first onset", "later denial"
ORDER = (
    *("Notes", "cluster", "Other diseases", "Diseases", "Symptoms", "Medications", "Codes", "Labs"),
    *("Family history", "Social history"),
)


class Lane(NamedTuple):
    place: tuple[int, int]
    name: str
    colour: str = UNCLUSTERED_COLOUR


class Track(NamedTuple):
    """One line of a lane: a concept from one source, or a code in one unit."""

    lane: Lane
    name: str
    key: tuple[str, ...]


def lane_named(name: str) -> Lane:
    return Lane((ORDER.index(name), 0), name)


def track_of_mention(chart: Chart, mention: Mention) -> Track:
    concept = chart.concepts[mention.concept_id]
    suffix = "" if mention.source == OWN_SOURCE else f" ({mention.source})"
    lane = _lane(concept, mention.status, "associations" in chart.out_of_date)
    return Track(lane, concept["name"] + suffix, (mention.concept_id, mention.source))


def _lane(concept: Mapping[str, Any], status: str, clustered: bool) -> Lane:
    if status == "family":
        return lane_named("Family history")
    if concept["social"]:
        return lane_named("Social history")
    if concept["type"] != "disease":
        return lane_named("Symptoms" if concept["type"] == "symptom" else "Medications")
    if cluster := concept["cluster"]:
        number = cluster["number"]
        name = f"Disease cluster {number}: {cluster['name']}"
        return Lane((ORDER.index("cluster"), number), name, cluster_colour(number))
    return lane_named("Other diseases" if clustered else "Diseases")


def track_of_code(code: Mapping[str, Any]) -> Track:
    lane = lane_named({"lab": "Labs", "drug": "Medications"}.get(code["kind"], "Codes"))
    written, unit = f"{code['system']} {code['code']}", code["unit"] or ""
    if code["kind"] == "lab":
        name = (code["name"] or written) + (f", {unit}" if unit else "")
    else:
        name = f"{code['name']} ({written})" if code["name"] else written
    return Track(lane, name, (code["system"], code["code"], unit))


def turning_points(chart: Chart) -> dict[tuple[str, Mention], str]:
    """Each concept's first report, and each first denial after a report, by note id and mention.

    Copied text turns nothing, unless it says what no note has said; nor does a note that says both.
    """
    found = {}
    last_status: dict[tuple[str, str], str] = {}
    heard: set[tuple[tuple[str, str], str]] = set()
    for note in (note for note in chart.notes if note.date):
        said: dict[tuple[str, str], dict[str, Mention]] = defaultdict(dict)
        for mention in sorted(note.mentions, key=lambda mention: mention.copied):
            concept = mention.concept_id, mention.source
            if not mention.copied or (concept, mention.status) not in heard:
                said[concept].setdefault(mention.status, mention)
            heard.add((concept, mention.status))
        for concept, by_status in said.items():
            if "present" in by_status:
                if concept not in last_status:
                    found[note.id, by_status["present"]] = ONSET
                last_status[concept] = "present"
            elif "absent" in by_status and last_status.get(concept) == "present":
                found[note.id, by_status["absent"]] = DENIAL
                last_status[concept] = "absent"
    return found
