import pytest

from chartgraph import server
from chartgraph.api.clusters import clusters_tables
from chartgraph.api.demo import connect_demo, run_demo
from chartgraph.api.load import load
from chartgraph.demo import truth
from chartgraph.errors import ChartgraphError
from chartgraph.extraction.vocabulary import load_vocabulary
from chartgraph.statuses import RELATIONSHIP_OF
from tests.helpers import rows_of, write_csv


def test_the_planted_clusters_are_found(demo_graph):
    vocabulary = load_vocabulary()
    symptoms = clusters_tables(demo_graph)["symptoms"]
    cluster_of = dict(zip(symptoms.concept_id, symptoms.cluster.fillna(0), strict=True))

    def clusters(names):
        return frozenset(cluster_of[vocabulary.find(name).id] for name in names)

    found = {clusters(members) for members in truth.SYMPTOM_CLUSTERS.values()}
    assert len(found) == len(truth.SYMPTOM_CLUSTERS)
    assert all(len(numbers) == 1 and 0 not in numbers for numbers in found)
    assert clusters(truth.LONE_SYMPTOMS) == {0}


def test_the_example_chart_has_every_status_and_copied_text(demo_graph):
    found = rows_of(
        demo_graph,
        "MATCH (:Patient {id: $id})-[:HAS_NOTE]->()-[m]->(:Concept) "
        "RETURN type(m), sum(m.count - m.fresh)",
        id=truth.EXAMPLE_PATIENT,
    )
    assert dict(found).keys() == set(RELATIONSHIP_OF.values())
    assert dict(found)["REPORTS"] > 0


def test_the_demo_keeps_apart_from_a_users_data(graph, scratch_home, tmp_path):
    with connect_demo(scratch_home) as empty:
        assert empty.home == graph.home
    load(graph, write_csv(tmp_path / "notes.csv", "text", [["Reports nausea."]]))
    with pytest.raises(ChartgraphError, match="not the demo's"):
        run_demo(graph)
    try:
        with connect_demo(scratch_home) as apart:
            assert apart.home == graph.home / "demo"
            assert apart.uri != graph.uri
    finally:
        server.stop(server.Home(scratch_home / "demo"))
    assert rows_of(graph, "MATCH (n:Note) RETURN count(n)") == [(1,)]
