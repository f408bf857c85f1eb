"""Copy one study's results onto the concepts, since Browser and Bloom style a node by its own."""

from chartgraph.api.runs import current_runs, require_study
from chartgraph.cypher.graph import Graph, Step
from chartgraph.cypher.schema import COLOUR_LABELS

# One run for each type of concept, so that vectors of a type share a space.
_TYPES_SHOWN = {"clusters": ["symptom"], "associations": ["disease", "medication"]}


def show_study(graph: Graph, study: str) -> None:
    """Give concepts the `cluster`, `patients`, `embedding` and colour of the newest runs."""
    require_study(graph, study)
    colours = list(COLOUR_LABELS)
    with graph.writing():
        steps: list[Step] = [("shown/clear", {"study": study, "colours": colours})]
        for analysis, types in _TYPES_SHOWN.items():
            for run in current_runs(graph, study, analysis)[:1]:
                params = {"run": run["id"], "types": types, "colours": colours}
                steps += [("shown/embeddings", params), ("shown/clusters", params)]
        graph.write_together(steps)
