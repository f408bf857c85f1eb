import datetime as dt

import pytest

from chartgraph.api.load import load
from chartgraph.errors import ChartgraphError
from tests.helpers import command_rows, contents, rows_of, run_command, wipe, write_csv

HEADER = "note_id,patient_id,date,text"
NOTES = [
    ("n1", "007", "2024-03-01", "Continuous nausea.\r\nDenies fever. Nausea is worse at night."),
    ("n2", "007", "2024-03-25", "Ondansetron as needed for nausea. Mother had depression."),
    ("n3", "NA", "", "🙂 Cough."),
]
STORY = (
    "She describes a lingering headache over the left temple that began after the long drive "
    "home from her sister's wedding, and has kept her from working in the garden all week."
)
MENTIONS = "MATCH (n:Note)-[r]->(c:Symptom) RETURN n.id, type(r), c.name"


@pytest.fixture
def notes(tmp_path):
    return lambda rows=NOTES, name="notes.csv": write_csv(tmp_path / name, HEADER, rows)


def outcome(account, table="notes"):
    row = account.set_index("table").loc[table]
    assert row["read"] == row[["added", "unchanged", "replaced", "left_out"]].sum()
    return tuple(row[["added", "unchanged", "replaced", "left_out"]])


def test_each_status_has_its_own_relationship(graph, notes):
    assert outcome(load(graph, notes())) == (3, 0, 0, 0)
    assert set(rows_of(graph, MENTIONS)) == {
        ("n1", "REPORTS", "nausea"),
        ("n1", "DENIES", "fever"),
        ("n2", "ANTICIPATES", "nausea"),
        ("n2", "FAMILY_HISTORY", "depression"),
        ("n3", "REPORTS", "cough"),
    }


def test_offsets_point_into_the_text_as_it_was_in_its_cell(graph, notes):
    load(graph, notes())
    found = rows_of(
        graph,
        """MATCH (p:Patient)-[:HAS_NOTE]->(n)-[r:REPORTS]->(:Symptom)
           RETURN p.id, n.date, n.text, r.count, [i IN range(0, r.count - 1) |
                  substring(n.text, r.starts[i], r.ends[i] - r.starts[i])] ORDER BY n.id""",
    )
    assert found == [
        ("007", dt.date(2024, 3, 1), NOTES[0][3], 2, ["nausea", "Nausea"]),
        ("NA", None, NOTES[2][3], 1, ["Cough"]),
    ]


def test_loading_twice_changes_nothing(graph, notes):
    load(graph, notes())
    before, marker = contents(graph), graph.marker()
    assert outcome(load(graph, notes(NOTES[::-1], "renamed.csv"))) == (0, 3, 0, 0)
    assert (contents(graph), graph.marker()) == (before, marker)


def test_a_corrected_note_gives_the_graph_that_it_would_have_given_at_first(graph, notes):
    corrected = [*NOTES[:2], ("n3", "NA", "", "Rash.")]
    load(graph, notes(corrected))
    expected = contents(graph)
    wipe(graph)
    load(graph, notes())
    revision = graph.marker()["revision"]
    assert outcome(load(graph, notes(corrected))) == (0, 2, 1, 0)
    assert contents(graph) == expected
    assert graph.marker()["revision"] == revision + 1


def test_copied_marks_do_not_depend_on_the_order_of_loads(graph, notes):
    first, second = ("a", "p", "2024-01-01", STORY), ("b", "p", "2024-02-01", f"{STORY} New rash.")
    load(graph, notes([second]))
    load(graph, notes([first]))
    fresh = "MATCH (n)-[r:REPORTS]->(c) RETURN n.id, c.name, r.fresh, r.copied"
    assert sorted(rows_of(graph, fresh)) == [
        ("a", "headache", 1, [False]),
        ("b", "headache", 0, [True]),
        ("b", "rash", 1, [False]),
    ]
    late = contents(graph)
    wipe(graph)
    load(graph, notes([second, first]))
    assert contents(graph) == late


def test_a_repeated_row_is_counted_and_stored_once(graph, notes):
    account = load(graph, notes([*NOTES, NOTES[0], ("n4", "007", "", "")]))
    assert outcome(account) == (3, 0, 0, 2)
    assert "repeats another row: 1" in account["reasons"][0]


def test_two_notes_with_one_id_name_both_rows_and_load_nothing(graph, notes):
    with pytest.raises(ChartgraphError, match=r"row 2 and .*row 5") as refusal:
        load(graph, notes([*NOTES, ("n1", "007", "2024-03-01", "Secret words.")]))
    assert "Secret" not in str(refusal.value)
    assert rows_of(graph, "MATCH (n) RETURN n") == []


def test_a_known_id_under_another_patient_needs_a_prefix(graph, notes):
    load(graph, notes())
    before = contents(graph)
    other = notes([("n9", "p9", "", "Rash."), ("n1", "p9", "", "Fever.")])
    with pytest.raises(ChartgraphError, match=r"row 3.*--prefix"):
        load(graph, other)
    assert contents(graph) == before
    assert outcome(load(graph, other, prefix="b-")) == (2, 0, 0, 0)


def test_a_new_vocabulary_needs_a_refresh_which_keeps_imported_mentions(graph, notes, tmp_path):
    file = notes([("n1", "p", "", "Has the collywobbles and a cough.")])
    mentions = write_csv(tmp_path / "m.csv", "note_id,patient_id,concept", [("n1", "p", "Ague")])
    load(graph, file, mentions=mentions)
    terms = write_csv(tmp_path / "terms.csv", "term,concept", [("collywobbles", "nausea")])
    with pytest.raises(ChartgraphError, match="--refresh"):
        load(graph, file, vocabulary=terms)
    load(graph, vocabulary=terms, refresh=True)
    assert {name for _, _, name in rows_of(graph, MENTIONS)} == {"nausea", "cough", "Ague"}
    load(graph, notes([("n2", "p", "", "No collywobbles.")]))
    assert ("n2", "DENIES", "nausea") in rows_of(graph, MENTIONS)
    load(graph, vocabulary=[], refresh=True)
    assert {name for _, _, name in rows_of(graph, MENTIONS)} == {"cough", "Ague"}
    assert not rows_of(graph, "MATCH (c:Concept {name: 'nausea'}) RETURN c")


def test_a_dry_run_shows_the_columns_and_makes_no_database(notes, tmp_path):
    shown = command_rows("load", notes(), "--dry-run", home=tmp_path / "home")
    assert [row["column"] for row in shown] == HEADER.split(",")
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("content", "words"), [(None, "notes.csv"), ("", "empty"), ("a,b\n1,2\n", "--column text=")]
)
def test_a_bad_file_gets_one_message(graph, tmp_path, content, words):
    file = tmp_path / "notes.csv"
    if content is not None:
        file.write_text(content)
    said = run_command("load", file, home=graph.home, ok=False).stderr
    assert words in said
    assert len(said.splitlines()) == 1


def test_columns_named_like_the_loads_own_are_kept(graph, tmp_path):
    header, row = "note_id,patient_id,text,unassigned,answers", ("n", "p", "Cough.", "bed", "two")
    file = write_csv(tmp_path / "notes.csv", header, [row])
    load(graph, file)
    assert outcome(load(graph, file)) == (0, 1, 0, 0)
    assert rows_of(graph, "MATCH (n:Note) RETURN n.unassigned, n.answers") == [("bed", "two")]


@pytest.mark.parametrize("missed", ["note_id", "patient_id", "date"])
def test_notes_first_loaded_without_a_column_are_not_stored_twice(graph, tmp_path, missed):
    file = write_csv(tmp_path / "notes.csv", HEADER, NOTES)
    load(graph, file, columns={"note_id": "", missed: ""})
    with pytest.raises(ChartgraphError, match="stored twice"):
        load(graph, file, columns={} if missed == "note_id" else {"note_id": ""})
    assert rows_of(graph, "MATCH (n:Note) RETURN count(n)") == [(3,)]


def test_a_program_that_logs_everything_logs_no_note(graph, notes, caplog):
    with caplog.at_level("DEBUG"):
        load(graph, notes([("n1", "p", "2024-01-01", STORY)]))
        load(graph, notes([("n2", "p", "2024-02-01", STORY)]))
    assert "C: RUN" in caplog.text
    assert "wedding" not in caplog.text
