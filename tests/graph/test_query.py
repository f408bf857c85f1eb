import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.api import names
from chartgraph.api.load import load
from chartgraph.api.query import query
from chartgraph.cypher.saved_queries import parse, saved_queries
from chartgraph.errors import ChartgraphError
from tests.helpers import command_rows, rows_of, run_command, write_csv


@pytest.fixture
def loaded(graph, tmp_path):
    rows = [("Pat1", "2024-03-01", "Short of breath. No fever."), ("Pat1", "2024-01-01", "Fever.")]
    load(graph, write_csv(tmp_path / "notes.csv", "patient_id,date,text", rows))
    return graph


@pytest.mark.parametrize(
    "cypher",
    [
        "MATCH (n:Note) DETACH DELETE n",
        "MATCH (n:Note) CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
        "DROP CONSTRAINT chartgraph_note",
    ],
)
def test_a_write_is_refused_unless_asked_for(loaded, cypher):
    with pytest.raises(ChartgraphError, match="--write"):
        query(loaded, cypher)
    assert rows_of(loaded, "MATCH (n:Note) RETURN count(n)") == [(2,)]


def test_a_write_that_is_asked_for_moves_the_revision(loaded):
    revision = loaded.marker()["revision"]
    run_command("query", "MATCH (n:Note) DETACH DELETE n", "--write", home=loaded.home)
    assert rows_of(loaded, "MATCH (n:Note) RETURN n") == []
    assert loaded.marker()["revision"] == revision + 1


def test_a_write_that_stops_halfway_moves_the_revision_and_a_typo_does_not(loaded):
    revision = loaded.marker()["revision"]
    parts = "UNWIND [1, 0] AS n CALL (n) { MATCH (p:Patient) SET p.x = 1 / n } IN TRANSACTIONS"
    for cypher, moved in ((f"{parts} OFF 1 ROW", 0), (f"{parts} OF 1 ROW", 1)):
        with pytest.raises(ChartgraphError):
            query(loaded, cypher, write=True)
        assert loaded.marker()["revision"] == revision + moved


def test_parameters_stay_as_typed(loaded):
    typed = {"a": "10", "b": "007", "c": "1E5", "d": "' OR 1=1 //", "e": '"10"', "f": "[1, 2.5]"}
    typed["g"] = "153.10"
    cypher = "RETURN " + ", ".join(f"${key} AS {key}" for key in typed)
    arguments = [f"--param={key}={value}" for key, value in typed.items()]
    assert command_rows("query", cypher, *arguments, home=loaded.home) == [
        typed | {"a": 10, "e": "10", "f": [1, 2.5]}
    ]


def test_an_error_does_not_quote_a_note(loaded):
    with pytest.raises(ChartgraphError) as refusal:
        query(loaded, "MATCH (n:Note) RETURN date(n.text)")
    assert "ever" not in str(refusal.value)


def test_a_timeline_is_in_order_of_date(loaded):
    timeline = query(loaded, "Timeline", {"patient": "pat1"})
    assert list(timeline["reports"]) == [["fever"], ["shortness of breath"]]
    assert list(timeline["denies"]) == [[], ["fever"]]


@pytest.mark.parametrize("typed", ["Shortness of Breath", " DYSPNEA ", "dyspnoea", "SOB"])
def test_a_concept_is_found_by_any_of_its_wordings(loaded, typed):
    named = "MATCH (c:Concept) WHERE $wording IN c.synonyms RETURN c.name"
    wording = names.concept_wording(loaded, typed)
    assert rows_of(loaded, named, wording=wording) == [("shortness of breath",)]


def test_an_unknown_name_gets_suggestions(loaded):
    with pytest.raises(ChartgraphError, match="Did you mean: fever"):
        names.concept_wording(loaded, "fevvr")
    with pytest.raises(ChartgraphError, match="Did you mean: timeline"):
        query(loaded, "timelin")


def test_a_saved_query_checks_its_parameters(loaded):
    with pytest.raises(ChartgraphError, match="--param patient="):
        query(loaded, "timeline")
    with pytest.raises(ChartgraphError, match="It takes: patient"):
        query(loaded, "timeline", {"person": "Pat1"})


@pytest.mark.parametrize("name", saved_queries())
def test_every_saved_query_returns_the_same_rows_pasted_or_called(demo_graph, name):
    saved = saved_queries()[name]
    called = query(demo_graph, name, {each.name: each.example for each in saved.parameters})
    assert len(called) == len(demo_graph.run(saved.text, {}).rows) > 0


_WORDS = st.text("abc /,-", max_size=8)


@given(st.lists(_WORDS | st.integers() | st.lists(_WORDS), min_size=1, max_size=4))
def test_example_values_become_parameters(examples):
    clause = ", // a remark\n     ".join(f"{value!r} AS p{i}" for i, value in enumerate(examples))
    saved = parse("name", f"// Title\n// More\nWITH {clause}\nWITH 1 AS kept\nRETURN kept\n")
    assert [parameter.example for parameter in saved.parameters] == examples
    assert saved.cypher.count("$") == len(examples)
    assert "WITH 1 AS kept" in saved.cypher


def test_an_empty_answer_says_why(graph, tmp_path, caplog):
    caplog.set_level("INFO", "chartgraph")
    load(graph, write_csv(tmp_path / "notes.csv", "text", [("Asthma. Cough. No fever.",)]))
    for name, params, reason in [
        ("prevalence-by-month", {"symptom": "cough"}, "No note has a date"),
        ("first-and-last", {"concept": "fever"}, "denied"),
        ("clusters", {}, "Run: chartgraph analyze clusters"),
    ]:
        caplog.clear()
        assert query(graph, name, params).empty
        assert reason in caplog.text


def test_a_respelled_name_is_said_aloud(loaded, caplog):
    caplog.set_level("INFO", "chartgraph")
    names.concept_wording(loaded, "shortness of breth")
    assert "as shortness of breath" in caplog.text


def test_a_drawing_query_points_to_browser():
    assert "db open" in run_command("query", "draw-network", ok=False).stderr


@pytest.mark.parametrize(
    ("cypher", "words"),
    [
        (" ", "empty"),
        ("RETURN date('+12024-01-01')", "toString"),
        ("RETURN 1 / 0", "divides by zero"),
        ("MATCH (n:Note) RETURN substring(n.text, -1, 2)", "stopped the query"),
    ],
)
def test_a_faulty_query_is_not_blamed_on_the_server_or_the_disk(loaded, cypher, words):
    with pytest.raises(ChartgraphError, match=words):
        query(loaded, cypher)


def test_a_number_past_64_bits_is_refused(graph):
    with pytest.raises(ChartgraphError, match="too large"):
        query(graph, "RETURN $id", {"id": 10**20})


def test_an_edge_shows_its_type_alone_and_in_a_path(loaded):
    ((edge, path),) = rows_of(loaded, "MATCH path = (:Note)-[edge:DENIES]->() RETURN edge, path")
    assert (edge["relationship"], edge["count"]) == ("DENIES", 1)
    assert (path[0]["length"], path[1], path[2]["name"]) == (26, edge, "fever")
