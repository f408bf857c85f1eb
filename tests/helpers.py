"""Small tools that many tests use."""

import csv
import json
import os
import subprocess
import sys
import time


def run_command(*arguments, home=None, ok=True, env=None, **options):
    """Run `chartgraph` as a user would. With ok=False it must fail, and with no traceback."""
    variables = os.environ | ({"CHARTGRAPH_HOME": str(home)} if home else {}) | (env or {})
    done = subprocess.run(
        [sys.executable, "-m", "chartgraph", *map(str, arguments)],
        env=variables,
        capture_output=True,
        encoding="utf-8",
        **options,
    )
    assert (done.returncode == 0) == ok, done.stderr
    assert "Traceback" not in done.stderr
    return done


def command_rows(*arguments, **options):
    return json.loads(run_command(*arguments, "--format", "json", **options).stdout)


def rows_of(graph, cypher, **params):
    return [tuple(row) for row in graph.run(cypher, params).rows]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def write_csv(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def contents(graph):
    """Every node and edge, in a form that is equal for equal graphs."""

    def text(labels, properties):
        return repr((sorted(labels), sorted(properties.items())))

    found = rows_of(graph, "MATCH (n) RETURN elementId(n), labels(n), properties(n)")
    nodes = {
        node: text(labels, {key: value for key, value in properties.items() if key != "revision"})
        for node, labels, properties in found
    }
    edges = rows_of(graph, "MATCH (a)-[r]->(b) RETURN elementId(a), type(r), r, elementId(b)")
    return sorted(nodes.values()), sorted(
        (nodes[start], text([kind], properties), nodes[end])
        for start, kind, properties, end in edges
    )


def wipe(graph):
    graph.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 500 ROWS", {}, write=True)
