"""Place the symptom network: a ring for each cluster, so that every name can be read."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from chartgraph.views.palette import UNCLUSTERED_COLOUR, cluster_colour
from chartgraph.views.report.disclosure import Band
from chartgraph.views.report.parts import Cell

WIDTH = 1120
_LETTER_WIDTH = 6.6
_LONGEST_LABEL = 26
_MOST_LEVEL_LABELS = 10  # round a larger ring, names point outwards


class Node(NamedTuple):
    name: str
    cluster: int  # 0 for none
    patients: Band


class Link(NamedTuple):
    first: str
    second: str
    patients: Band
    ratio: Cell
    q: Cell


class _Ring(NamedTuple):
    nodes: list[Node]
    radius: float
    width: float
    height: float


def lay_out(nodes: Sequence[Node], links: Sequence[Link]) -> dict[str, Any]:
    """Sizes come from the bands, so that no count can be measured off the picture."""
    ordered = sorted(nodes, key=lambda node: node.cluster or math.inf)
    rings = [_ring(list(group)) for _, group in groupby(ordered, lambda node: node.cluster)]
    rings = _linked_side_by_side(rings, links)
    most = max(node.patients.low for node in nodes)
    placed: dict[str, dict[str, Any]] = {}
    titles, top = [], 0.0
    for row in _rows(rings):
        height = max(ring.height for ring in row)
        gap = (WIDTH - sum(ring.width for ring in row)) / (len(row) + 1)
        left = gap
        for ring in row:
            x, y = left + ring.width / 2, top + height / 2 + 10
            cluster = ring.nodes[0].cluster
            title = f"Cluster {cluster}" if cluster else "In no cluster"
            titles.append({"text": title, "x": round(x), "y": round(y - ring.height / 2 + 10)})
            placed |= dict(_place(ring, x, y, most))
            left += ring.width + gap
        top += height
    lines = [
        _line(link, placed[link.first], placed[link.second], most)
        for link in links
        if link.first in placed and link.second in placed
    ]
    return {
        "width": WIDTH,
        "height": round(top) + 20,
        "titles": titles,
        "nodes": list(placed.values()),
        "links": sorted(lines, key=lambda line: line["inside"]),
    }


def _ring(nodes: list[Node]) -> _Ring:
    radius = min(max(12 * len(nodes), 44), 40 + 4.2 * len(nodes)) if len(nodes) > 1 else 0
    room = 20 + _LETTER_WIDTH * max(len(_shortened(node.name)) for node in nodes)
    above = room + 20 if len(nodes) > _MOST_LEVEL_LABELS else 44
    return _Ring(nodes, radius, min(2 * (radius + room), WIDTH), 2 * (radius + above))


def _linked_side_by_side(rings: list[_Ring], links: Sequence[Link]) -> list[_Ring]:
    """After each cluster comes the one that it has most links with, to keep the lines short."""
    cluster = {node.name: node.cluster for ring in rings for node in ring.nodes}
    shared = Counter(frozenset(map(cluster.get, link[:2])) for link in links)
    ordered, rest = rings[:1], rings[1:]
    while rest:
        last = ordered[-1].nodes[0].cluster
        # The symptoms in no cluster stay at the end.
        ties = [shared[frozenset((last, n))] if (n := r.nodes[0].cluster) else -1 for r in rest]
        ordered.append(rest.pop(ties.index(max(ties))))
    return ordered


def _rows(rings: list[_Ring]) -> list[list[_Ring]]:
    rows: list[list[_Ring]] = [[]]
    for ring in rings:
        if sum(each.width for each in rows[-1]) + ring.width > WIDTH:
            rows.append([])
        rows[-1].append(ring)
    return rows


def _place(ring: _Ring, x: float, y: float, most: int) -> Iterator[tuple[str, dict[str, Any]]]:
    for place, node in enumerate(ring.nodes):
        angle = 2 * math.pi * (place + 0.5) / len(ring.nodes) - math.pi / 2
        side = 1 if math.cos(angle) > -1e-6 else -1
        outwards = math.degrees(angle) + 90 * (1 - side)
        size = round(4 + 8 * math.sqrt(node.patients.low / most))
        drawn = {
            "name": node.name,
            "label": _shortened(node.name),
            "patients": str(node.patients),
            "cluster": node.cluster,
            "colour": cluster_colour(node.cluster) if node.cluster else UNCLUSTERED_COLOUR,
            "x": round(x + ring.radius * math.cos(angle)),
            "y": round(y + ring.radius * math.sin(angle)),
            "size": size,
            "offset": side * (size + 4),
            "turn": round(outwards) if len(ring.nodes) > _MOST_LEVEL_LABELS else 0,
        }
        yield node.name, drawn


def _line(link: Link, first: dict[str, Any], second: dict[str, Any], most: int) -> dict[str, Any]:
    inside = first["cluster"] == second["cluster"] != 0
    (x1, y1), (x2, y2) = ((end["x"], end["y"]) for end in (first, second))
    # Bowed, a long line is not taken for one that ends at a symptom which it only passes.
    bow = 0 if inside else 0.12
    middle = f"{(x1 + x2) / 2 + bow * (y2 - y1):.0f} {(y1 + y2) / 2 - bow * (x2 - x1):.0f}"
    return {
        "path": f"M{x1} {y1}Q{middle} {x2} {y2}",
        "first": first,
        "second": second,
        "inside": inside,
        "colour": first["colour"] if inside else "#7A8088",
        "width": round(0.8 + (4 if inside else 1) * link.patients.low / most, 1),
        "q": link.q.order,
        "summary": f"{link.patients} patients, odds ratio {link.ratio.text}, q {link.q.text}",
    }


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "\u2026"
