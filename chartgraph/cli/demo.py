import os
import shlex
import subprocess
from typing import TYPE_CHECKING

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_frame
from chartgraph.messages import log

if TYPE_CHECKING:
    from chartgraph.cypher.graph import Graph

app = typer.Typer()

_IN_BROWSER = "MATCH p = (:Symptom)-[:IN_CLUSTER {study: 'all'}]->(:Cluster) RETURN p"
_TO_TRY = ("query", "study show colorectal", "report --study colorectal --output report.html")


@app.command()
def demo(
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Load and analyse a synthetic cohort, apart from your own data."""
    from chartgraph.api.demo import connect_demo, run_demo

    with connect_demo(home, uri) as graph:
        print_frame(run_demo(graph), form)
        log.info(_what_next(graph))


def _what_next(graph: "Graph") -> str:
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    place = quoted(["--home", str(graph.home)] if graph.managed else ["--uri", graph.uri])
    opening = f"chartgraph db open {place}" if graph.managed else f"connect it to {graph.uri}"
    lines = [
        "",
        "To see the graph in Neo4j Browser:",
        f"  {opening}",
        "There, follow the guide, or draw the clusters:",
        f"  {_IN_BROWSER}",
        "To try in the terminal:",
        *(f"  chartgraph {command} {place}" for command in _TO_TRY),
    ]
    if graph.managed:
        lines += ["When you are done:", "  chartgraph db stop --all"]
    return "\n".join(lines)
