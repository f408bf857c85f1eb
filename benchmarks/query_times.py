"""How long the saved queries take on a loaded home, once warm."""

import statistics
from collections.abc import Callable
from functools import partial

from benchmarks.measured_home import MeasuredHome
from benchmarks.timing import seconds
from chartgraph.api.query import query
from chartgraph.cypher.graph import Graph, Table
from chartgraph.cypher.saved_queries import saved_queries

# In the place of the saved queries' examples that only the demo has.
IN_THE_CORPUS = {"patient": "p1", "drug": "aspirin"}
# These visit the notes of their concept, so their time depends on how common it is.
TYPE_OF_CONCEPT = {
    "after-drug": "medication",
    "before-diagnosis": "disease",
    "first-and-last": "symptom",
    "prevalence-by-month": "symptom",
    "uncoded": "disease",
}
PERCENTILES = (50, 90, 95, 99, 100)
_BY_REPORTS = """
MATCH (named:Concept {type: $type})<-[:IS_A*0..]-(kind)
WITH DISTINCT named, kind
WITH named, sum(COUNT { (kind)<-[:REPORTS]-() }) AS reports WHERE reports > 0
RETURN named.id, named.name, reports ORDER BY reports, named.id
"""


def by_interface(graph: Graph, home: MeasuredHome) -> Table:
    rows = []
    for name, saved in saved_queries().items():
        typed = [each for each in saved.parameters if each.kind]
        params = {each.name: IN_THE_CORPUS.get(each.name, each.example) for each in typed}
        found = len(query(graph, name, params))
        values = {each.name: each.example for each in saved.parameters} | params
        cypher = _warm_seconds(partial(graph.run, saved.cypher, values))
        python = _warm_seconds(partial(query, graph, name, params))
        listed = {key: ",".join(v) if isinstance(v, list) else v for key, v in params.items()}
        options = (f"--param={key}={value}" for key, value in listed.items())
        command = home.run("query", name, "--format=json", *options)
        rows.append((name, found, cypher, python, command.seconds))
    return Table(("query", "rows", "Cypher", "Python", "CLI"), rows)


def by_frequency(graph: Graph) -> Table:
    """Concepts are ranked by their reports and those of their kinds."""
    rows = []
    for name, kind in TYPE_OF_CONCEPT.items():
        saved = saved_queries()[name]
        ranked = graph.run(_BY_REPORTS, {"type": kind}).rows
        for percentile in PERCENTILES:
            id, concept, reports = ranked[(len(ranked) - 1) * percentile // 100]
            values = {each.name: id if each.kind else each.example for each in saved.parameters}
            took = _warm_seconds(partial(graph.run, saved.cypher, values))
            rows.append((name, percentile, concept, reports, took))
    return Table(("query", "percentile", "concept", "reports", "Cypher"), rows)


def _warm_seconds(work: Callable[[], object]) -> float:
    return statistics.median(seconds(work) for _ in range(3))
