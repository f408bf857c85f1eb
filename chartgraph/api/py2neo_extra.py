"""The graph as py2neo's objects, for code that is already written with them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from chartgraph.api.network import edge_types, network_runs
from chartgraph.cypher.graph import Graph, statement
from chartgraph.errors import import_extra

if TYPE_CHECKING:
    import py2neo


def py2neo_graph(graph: Graph) -> "py2neo.Graph":
    """The same database. Writes through it are not checked, and mark no result as out of date."""
    library = import_extra("py2neo", "py2neo")
    return library.Graph(graph.uri, auth=graph.auth, name=graph.database)


def py2neo_subgraph(
    graph: Graph, study: str = "all", recipe: str = "default", edges: Sequence[str] = ()
) -> "py2neo.Subgraph | None":
    """A study's concepts and clusters with the edges between them, bound to the database.

    None where there is no such edge, as py2neo has no empty subgraph.
    """
    library = import_extra("py2neo", "py2neo")
    network_runs(graph, study, recipe)
    types = [*edge_types(edges), "IN_CLUSTER"]
    found = py2neo_graph(graph).run(
        statement("export/subgraph"), study=study, recipe=recipe, types=types
    )
    nodes, relationships = next(found)
    return library.Subgraph(nodes, relationships) if nodes else None
