import socket

import pytest

from chartgraph.api.connect import connect
from chartgraph.api.load import load
from chartgraph.errors import ChartgraphError
from tests.helpers import command_rows, contents, rows_of, run_command, write_csv


@pytest.fixture
def notes(tmp_path):
    return write_csv(tmp_path / "notes.csv", "patient_id,text", [("p", "Cough.")])


def login(graph, **changes):
    return {"CHARTGRAPH_URI": graph.uri, "CHARTGRAPH_PASSWORD": graph.auth[1], **changes}


def test_a_server_named_by_uri_keeps_what_else_it_holds(graph, notes, tmp_path):
    graph.run("CREATE (:Film {name: 'Up'})-[:IS_A {run: 'x'}]->(:Genre)", {}, write=True)
    run_command("load", notes, home=tmp_path / "unused", env=login(graph))
    assert not (tmp_path / "unused" / "database").exists()
    assert rows_of(graph, "MATCH (n:Note) RETURN n.text") == [("Cough.",)]
    assert rows_of(graph, "MATCH (f:Film)-[:IS_A]->(:Genre) RETURN f.name") == [("Up",)]


def test_someone_elses_patients_stop_a_load(graph, notes):
    graph.run("CREATE (:Patient {name: 'theirs'})", {}, write=True)
    before = contents(graph)
    with pytest.raises(ChartgraphError, match=r"Patient.*CHARTGRAPH_DATABASE"):
        load(graph, notes)
    assert contents(graph) == before


def test_a_newer_format_is_refused_by_name(graph, notes):
    load(graph, notes)
    graph.run("MATCH (m:Chartgraph) SET m.format = 99", {}, write=True)
    try:
        with pytest.raises(ChartgraphError, match="format 99"):
            connect(graph.home)
    finally:
        graph.run("MATCH (m:Chartgraph) DELETE m", {}, write=True)


def test_neo4j_uri_is_ignored(graph):
    variables = {"NEO4J_URI": "not an address"}
    assert command_rows("query", "RETURN 1 AS one", home=graph.home, env=variables) == [{"one": 1}]


def test_each_connection_mistake_gets_one_message(graph):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        mistakes = {
            "password": {"CHARTGRAPH_PASSWORD": "wrong"},
            "Cannot reach": {"CHARTGRAPH_URI": f"bolt://127.0.0.1:{unanswered.getsockname()[1]}"},
            "not a Neo4j address": {"CHARTGRAPH_URI": "somewhere"},
            "Leave the login out": {"CHARTGRAPH_URI": graph.uri.replace("//", "//me:secret@")},
            "CHARTGRAPH_DATABASE": {"CHARTGRAPH_DATABASE": "missing"},
        }
        for words, change in mistakes.items():
            said = run_command("query", "RETURN 1", env=login(graph, **change), ok=False).stderr
            assert words in said and "secret" not in said
            assert len(said.splitlines()) == 1
