"""Keep the count that `prevalence-by-month` would otherwise make from every note's date."""

from chartgraph.cypher.graph import Graph
from chartgraph.cypher.saved_queries import saved_queries


def keep_patients_by_month(graph: Graph) -> None:
    """The query makes the count itself, and ignores a kept one once the revision has moved on."""
    asked = {"symptom": "", "study": "all"}
    table = graph.run(saved_queries()["prevalence-by-month"].cypher, asked)
    month, patients = map(list(table.columns).index, ("month", "of_patients"))
    seen = {row[month]: row[patients] for row in table.rows}
    counts = [seen.get(each, 0) for each in range(max(seen, default=-1) + 1)]
    graph.write("study/keep_months", patients=counts)
