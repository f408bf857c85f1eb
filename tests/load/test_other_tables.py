from itertools import permutations

import pytest

from chartgraph.api.load import load
from chartgraph.errors import ChartgraphError
from tests.helpers import contents, rows_of, wipe, write_csv

TABLES = {
    "paths": (
        "note_id,patient_id,date,encounter_id,text",
        [
            ("named", "p1", "2024-01-20", "e1", "Cough."),
            ("dated", "p1", "2024-02-05", "", "Fever."),
            ("between", "p1", "2024-01-20", "", "Rash."),
        ],
    ),
    "patients": ("patient_id,sex,stage", [("p1", "female", "II"), ("p2", "male", "I")]),
    "encounters": (
        "encounter_id,patient_id,start,end",
        [("e1", "p1", "2024-01-01", "2024-01-03"), ("e2", "p1", "2024-02-01", "2024-02-05")],
    ),
    "codes": (
        "patient_id,system,code,date",
        [("p1", "ICD10", "E119", "2024-01-01"), ("p1", "ICD10", "E11.9", "2024-02-01")],
    ),
    "mentions": (
        "note_id,patient_id,concept,status",
        [("named", "p1", "Ague", "present"), ("other", "p2", "Ague", "absent")],
    ),
}


@pytest.fixture
def files(tmp_path):
    return {name: write_csv(tmp_path / f"{name}.csv", *table) for name, table in TABLES.items()}


def test_tables_may_come_in_any_order(graph, files):
    load(graph, **files)
    together = contents(graph)
    for order in list(permutations(files))[23::32]:
        wipe(graph)
        for name in order:
            load(graph, **{name: files[name]})
        assert contents(graph) == together, order


def test_every_table_is_skipped_the_second_time(graph, files):
    first = load(graph, **files)
    revision = graph.marker()["revision"]
    second = load(graph, **files)
    assert list(first["added"]) == list(second["unchanged"]) == list(second["read"])
    assert graph.marker()["revision"] == revision


def test_a_note_joins_the_stay_that_it_names_or_that_holds_its_date(graph, files):
    load(graph, **files)
    joined = rows_of(graph, "MATCH (n)-[:DURING]->(e) RETURN n.id, e.id")
    assert sorted(joined) == [("dated", "e2"), ("named", "e1")]


def test_a_code_means_its_concept_and_that_concepts_ancestors(graph, files):
    load(graph, **files)
    meant = "MATCH (:Code {code: 'E11.9'})-[:MEANS]->()-[:IS_A*0..]->(c) RETURN c.synonyms"
    assert any("diabetes" in synonyms for (synonyms,) in rows_of(graph, meant))


def test_a_later_table_of_patients_adds_columns_and_loses_none(graph, files, tmp_path):
    load(graph, patients=files["patients"])
    later = write_csv(tmp_path / "later.csv", "patient_id,stage,site", [("p1", "III", "colon")])
    assert list(load(graph, patients=later)["replaced"]) == [1]
    assert rows_of(graph, "MATCH (p:Patient {id: 'p1'}) RETURN p") == [
        ({"id": "p1", "sex": "F", "stage": "III", "site": "colon"},)
    ]


def test_an_encounter_or_a_mention_under_another_patient_is_refused(graph, files, tmp_path):
    load(graph, **files)
    wrong = {
        "encounters": ("encounter_id,patient_id,start", [("e1", "p2", "2024-01-01")]),
        "mentions": ("note_id,patient_id,concept", [("named", "p2", "Ague")]),
    }
    for name, table in wrong.items():
        with pytest.raises(ChartgraphError, match="another patient"):
            load(graph, **{name: write_csv(tmp_path / "wrong.csv", *table)})


def test_a_corrected_survey_loses_its_old_answers(graph, tmp_path):
    for answers in [(2, 3), (0, "")]:
        rows = [("p1", "2024-01-01", *answers), ("p2", "2024-01-01", 0, 1)]
        load(graph, survey=write_csv(tmp_path / "s.csv", "patient_id,date,nausea,fatigue", rows))
    answers = "MATCH (:Patient {id: 'p1'})-[:HAS_NOTE]->()-[r]->(c) RETURN type(r), c.name"
    assert rows_of(graph, answers) == [("DENIES", "nausea")]


@pytest.mark.parametrize("order", [("paths", "survey"), ("survey", "paths")])
def test_a_survey_row_and_a_note_with_one_id_do_not_erase_each_other(graph, tmp_path, order):
    files = {
        "paths": write_csv(tmp_path / "n.csv", "note_id,patient_id,text", [(1, "p", "Cough.")]),
        "survey": write_csv(tmp_path / "s.csv", "survey_id,patient_id,pain,rash", [(1, "p", 0, 2)]),
    }
    first, second = ({name: files[name]} for name in order)
    load(graph, **first)
    before = contents(graph)
    with pytest.raises(ChartgraphError, match="--column note_id="):
        load(graph, **second)
    assert contents(graph) == before
    load(graph, **second, columns={"note_id": ""})
    assert rows_of(graph, "MATCH (:Patient {id: 'p'})-->(n:Note) RETURN count(n)") == [(2,)]


def test_a_repeated_survey_row_does_not_double_its_answers(graph, tmp_path):
    rows = [("p1", "2024-01-01", 0, 2)] * 2
    account = load(graph, survey=write_csv(tmp_path / "s.csv", "patient_id,date,rash,pain", rows))
    assert account[["read", "added", "left_out"]].values.tolist() == [[2, 1, 1], [4, 2, 2]]
    assert rows_of(graph, "MATCH (:Note)-[r]->() RETURN r.count") == [(1,), (1,)]


def test_mentions_of_an_unknown_note_stay_off_the_patient_with_its_number(graph, tmp_path):
    notes = write_csv(tmp_path / "n.csv", "note_id,patient_id,text", [(1, 7, "Cough.")])
    load(graph, notes, mentions=write_csv(tmp_path / "m.csv", "note_id,concept", [(7, "Rash")]))
    owners = rows_of(graph, "MATCH (p)-[:HAS_NOTE]->(n) RETURN n.id, p.id ORDER BY n.id")
    assert owners == [("1", "7"), ("7", "note:7")]


@pytest.mark.parametrize(
    ("table", "header", "last"),
    [("mentions", "concept", "Rash"), ("mentions", "concept", "Ague"), ("paths", "text", "Cough.")],
)
def test_a_patient_and_date_may_follow_the_mentions(graph, tmp_path, table, header, last):
    bare = {"mentions": write_csv(tmp_path / "bare.csv", "note_id,concept", [(7, "Rash")])}
    row = (7, "p", "2024-01-01", last)
    full = {table: write_csv(tmp_path / "full.csv", f"note_id,patient_id,date,{header}", [row])}
    graphs = []
    for order in permutations([bare, full]):
        wipe(graph)
        for files in order:
            load(graph, **files)
        graphs.append(contents(graph))
    assert graphs[0] == graphs[1]
    assert rows_of(graph, "MATCH (p:Patient) RETURN p.id") == [("p",)]


def test_offsets_that_are_no_span_are_dropped_and_the_mentions_kept(graph, tmp_path):
    spans = [(-1, -1), (-1, -1), (9, 4), ("1e30", "1e31"), (0, 4), (0, 4)]
    rows = [("n", "Rash", *span) for span in spans]
    account = load(graph, mentions=write_csv(tmp_path / "m.csv", "note_id,concept,start,end", rows))
    assert account[["added", "left_out"]].values.tolist() == [[5, 1]]
    assert rows_of(graph, "MATCH (:Note)-[r]->() RETURN r.count, r.starts") == [(5, [0])]
