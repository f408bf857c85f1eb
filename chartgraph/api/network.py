"""A study's network of concepts, for other graph tools. It holds no patient and no note."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import networkx as nx

from chartgraph.api.runs import current_runs, require_study, warn_if_out_of_date
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError, NotEnoughDataError

NETWORK_EDGES = (
    "CO_OCCURS",
    "SIMILAR_TO",
    "ASSOCIATED_WITH",
    "FAMILY_ASSOCIATED_WITH",
    "SOCIAL_ASSOCIATED_WITH",
)
# XML has no way to write these.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def study_network(
    graph: Graph, study: str = "all", recipe: str = "default", edges: Sequence[str] = ()
) -> nx.MultiDiGraph:
    """Concepts by id, with their clusters in this study, and the edges of the types asked for."""
    runs = network_runs(graph, study, recipe)
    analysis_of = {run["id"]: run["analysis"] for run in runs}
    scope = {"study": study, "recipe": recipe}
    network = nx.MultiDiGraph(**scope, out_of_date=any(run["out_of_date"] for run in runs))
    for row in graph.read("export/concepts", **scope):
        network.add_node(_text(row["id"]), **_attributes(row["found"]))
    found = graph.stream("export/edges", 10_000, types=edge_types(edges), **scope)
    # GraphML takes an edge's key as its id, which must differ across the whole file.
    for key, (source, target, kind, stored) in enumerate(found):
        own = {name: value for name, value in stored.items() if name not in (*scope, "run")}
        own |= {"relationship": kind, "analysis": analysis_of[stored["run"]]}
        network.add_edge(_text(source), _text(target), f"e{key}", **_attributes(own))
    for row in graph.read("export/names"):
        if (concept := _text(row["id"])) in network:
            named = {"name": row["name"], "label": row["name"], "type": row["type"]}
            network.add_node(concept, **_attributes(named))
    return network


def network_runs(graph: Graph, study: str, recipe: str) -> list[dict[str, Any]]:
    require_study(graph, study)
    runs = current_runs(graph, study, recipe=recipe)
    runs = [run for run in runs if run["analysis"] in ("clusters", "associations")]
    if not runs:
        raise NotEnoughDataError(
            f"Study {study} has no network by the {recipe} recipe yet. Run `chartgraph analyze "
            "clusters` or `chartgraph analyze associations` first."
        )
    warn_if_out_of_date(runs)
    return runs


def edge_types(asked: Sequence[str]) -> list[str]:
    """All of them, where none is asked for."""
    types = [name.upper() for name in ([asked] if isinstance(asked, str) else asked)]
    if unknown := set(types) - set(NETWORK_EDGES):
        raise ChartgraphError(
            f"The network has no {min(unknown)} edges. It has: {', '.join(NETWORK_EDGES)}."
        )
    return types or list(NETWORK_EDGES)


def _attributes(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: _text(value) if isinstance(value, str) else value
        for name, value in values.items()
        if value is not None
    }


def _text(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)
