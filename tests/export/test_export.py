import os
import socket

import networkx as nx
import pandas as pd
import pytest

from chartgraph.api import export
from chartgraph.api.associations import analyze_associations
from chartgraph.api.load import load
from chartgraph.api.matrix import symptom_matrix
from chartgraph.api.patients import analyze_patients
from chartgraph.api.py2neo_extra import py2neo_graph, py2neo_subgraph
from chartgraph.errors import ChartgraphError
from tests.associations.charts import for_patients, write_charts
from tests.helpers import run_command, write_csv


@pytest.fixture
def analysed(graph):
    notes = for_patients([f"{n:03}" for n in range(20)], (0, "asthma flu cough ^cancer -rash"))
    notes += for_patients([f"h{n}" for n in range(60)], (0, "-cough pain rash"), (1, "nausea"))
    write_charts(graph, notes)
    graph.run("MATCH (c:Concept {id: 'flu'}) SET c.name = $n", {"n": "=<b>\x01flu"}, write=True)
    analyze_associations(graph)
    analyze_patients(graph)
    return graph


def test_tables_and_figures(analysed, scratch_home, tmp_path):
    run_command("export", "tables", "--output", tmp_path, home=scratch_home)
    assert set(pd.read_csv(tmp_path / "runs.csv")["analysis"]) == {"associations", "patients"}
    edges = pd.read_csv(tmp_path / "associations.csv")
    assert set(edges["concept"]) == {"asthma", "cancer", "'=<b>\x01flu"}
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}

    (book,) = export.export_tables(analysed, tmp_path / "all.xlsx")
    neighbours = pd.read_excel(book, "similar_patients", dtype=object, engine="calamine")
    assert neighbours["patient"][0] == "000"
    assert len(export.export_tables(analysed, tmp_path, form="parquet")) > 5
    assert len(pd.read_parquet(tmp_path / "associations.parquet")) == 3
    assert all(path.stat().st_size for path in export.export_figures(analysed, tmp_path / "f"))

    with pytest.raises(ChartgraphError, match="nothing to export"):
        export.export_tables(analysed, tmp_path, recipe="paper")
    with pytest.raises(ChartgraphError, match="several tables"):
        export.export_tables(analysed, tmp_path / "one.csv")


def test_the_matrix_counts_only_what_is_reported(graph, tmp_path):
    write_charts(
        graph, [("a", 0, "-cough"), ("a", 1, "cough unwell"), ("b", 0, "-rash ?cough ^pain")]
    )
    table, codebook = map(pd.read_csv, export.export_matrix(graph, tmp_path / "m.csv"))
    assert table.to_dict("list") == {
        "patient_id": ["a", "b"],
        "notes": [2, 1],
        "cough": [1, 0],
        "rash": [0, 0],
    }
    assert codebook["variable"].tolist() == table.columns.tolist()
    blanked = symptom_matrix(graph, blank_unmentioned=True).table
    assert blanked[["cough", "rash"]].fillna(9).to_numpy().tolist() == [[1, 9], [9, 0]]


def test_an_unanswered_survey_question_is_missing(graph, tmp_path):
    rows = [("a", "yes", "no"), ("b", "", "yes")]
    load(graph, survey=write_csv(tmp_path / "survey.csv", "patient_id,Dry mouth,nausea", rows))
    table = symptom_matrix(graph).table
    assert table[["dry_mouth", "nausea"]].fillna(9).to_numpy().tolist() == [[1, 0], [9, 1]]


def test_graphml_holds_the_concepts_and_no_patient(analysed, tmp_path):
    network = nx.read_graphml(export.export_graphml(analysed, tmp_path / "n.graphml"))
    assert set(network) == {"asthma", "flu", "cough", "cancer", "pain", "rash", "nausea"}
    assert network.nodes["flu"]["label"] == "=<b>\ufffdflu"
    assert network.nodes["flu"]["cluster"] == 1
    assert network.edges["asthma", "cough"]["patients"] == 20
    assert network.edges["cancer", "cough"]["relationship"] == "FAMILY_ASSOCIATED_WITH"
    only = export.export_graphml(analysed, tmp_path / "s.graphml", edges=["similar_to"])
    kinds = nx.get_edge_attributes(nx.read_graphml(only), "relationship")
    assert set(kinds.values()) == {"SIMILAR_TO"}


def test_py2neo_reaches_this_database_whatever_the_environment_names(analysed, monkeypatch):
    pytest.importorskip("py2neo")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setattr("py2neo.NEO4J_URI", f"bolt+s://127.0.0.1:{unused.getsockname()[1]}")
        assert py2neo_graph(analysed).nodes.match("Patient").count() == 80
        subgraph = py2neo_subgraph(analysed)
    assert {"Disease", "Symptom", "Cluster"} <= subgraph.labels()
    assert "Patient" not in subgraph.labels()
    pairs = {
        (r.start_node["id"], type(r).__name__, r.end_node["id"]) for r in subgraph.relationships
    }
    assert {("asthma", "ASSOCIATED_WITH", "cough"), ("asthma", "SIMILAR_TO", "flu")} <= pairs
    assert py2neo_graph(analysed).exists(subgraph)


def test_a_patient_with_only_a_survey_form_is_not_counted_as_free_of_symptoms(graph, tmp_path):
    notes = write_csv(tmp_path / "n.csv", "patient_id,text", [("a", "Has nausea."), ("b", "Seen.")])
    forms = write_csv(tmp_path / "s.csv", "patient_id,nausea", [("a", "no"), ("c", "yes")])
    load(graph, notes, survey=forms)
    table = symptom_matrix(graph, source="chartgraph").table
    assert table[["patient_id", "notes", "nausea"]].to_numpy().tolist() == [
        ["a", 1, 1],
        ["b", 1, 0],
    ]
