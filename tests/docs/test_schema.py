from chartgraph.cypher.schema import COLOUR_LABELS, LABELS, RELATIONSHIPS
from scripts import graph_page
from tests.helpers import rows_of

# These also hold the user's own columns and flags.
OPEN = {"Patient", "Note", "Encounter", "ENROLS", *COLOUR_LABELS}


def test_the_manual_has_the_schema_as_it_is():
    assert graph_page.PAGE.read_text(encoding="utf-8") == graph_page.page()


def test_the_schema_declares_all_that_the_demo_writes(demo_graph):
    declared = {(each.name, key) for each in LABELS + RELATIONSHIPS for key in each.properties}
    written = rows_of(
        demo_graph,
        """MATCH (n) UNWIND labels(n) AS name UNWIND keys(n) AS key RETURN DISTINCT name, key
           UNION MATCH ()-[r]->() UNWIND keys(r) AS key RETURN DISTINCT type(r) AS name, key""",
    )
    assert {pair for pair in written if pair[0] not in OPEN} - declared == set()
    types = {name for (name,) in rows_of(demo_graph, "MATCH ()-[r]->() RETURN DISTINCT type(r)")}
    assert types <= {each.name for each in RELATIONSHIPS}
