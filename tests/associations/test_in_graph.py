import pytest

from chartgraph.api.association_results import associations_figures, associations_tables
from chartgraph.api.associations import analyze_associations
from chartgraph.api.patients import analyze_patients
from chartgraph.errors import ChartgraphError
from tests.associations.charts import ask, for_patients, write_charts
from tests.helpers import command_rows, rows_of


def group(letter, *notes):
    return for_patients([f"{letter}{number:02}" for number in range(30)], *notes)


@pytest.fixture
def clinic(graph):
    notes = group("a", (0, "~asthma flu smoking"), (10, "cough"), (400, "pain"))
    notes += group("d", (0, "type2 ^cancer nausea"), (10, "lisinopril"), (20, "rash"))
    notes += group("h", (0, "-cough"), (10, "-rash"), (20, "-flu"))
    notes += group("k", (0, "-cough"), (10, "-rash"), (20, "-flu"))
    notes += [("x", 0, "cough"), ("y", 0, "type1 nausea")]
    write_charts(graph, notes, [("x", 5, "ICD10", "J45", "asthma")])
    return graph


def test_each_role_has_its_own_edges_and_a_second_run_replaces_them(clinic):
    analyze_associations(clinic, window=500)
    table = analyze_associations(clinic)
    edges = (
        "MATCH (a)-[e]->(b:Symptom) WHERE e.low IS NOT NULL RETURN a.id, type(e), b.id, e.patients"
    )
    assert sorted(rows_of(clinic, edges)) == [
        ("asthma", "ASSOCIATED_WITH", "cough", 31),
        ("cancer", "FAMILY_ASSOCIATED_WITH", "nausea", 30),
        ("cancer", "FAMILY_ASSOCIATED_WITH", "rash", 30),
        ("flu", "ASSOCIATED_WITH", "cough", 30),
        ("lisinopril", "ASSOCIATED_WITH", "nausea", 30),
        ("lisinopril", "ASSOCIATED_WITH", "rash", 30),
        ("smoking", "SOCIAL_ASSOCIATED_WITH", "cough", 30),
        ("type2", "ASSOCIATED_WITH", "nausea", 30),
        ("type2", "ASSOCIATED_WITH", "rash", 30),
    ]
    assert set(table["kind"]) == {"disease", "medication", "family history", "social history"}
    assert len(associations_tables(clinic)["associations"]) == 9
    assert {"disease_associations", "notes_per_patient"} <= set(associations_figures(clinic))


def test_no_pair_is_an_empty_table(graph):
    write_charts(graph, for_patients("ab", (0, "flu"), (99, "cough")))
    assert analyze_associations(graph).empty
    assert list(associations_figures(graph)) == ["notes_per_patient"]


def test_questions_about_the_result(clinic):
    analyze_associations(clinic)
    assert sorted(ask(clinic, "symptoms-of", "disease symptom", disease="diabetes")) == [
        ("type2", "nausea"),
        ("type2", "rash"),
    ]
    assert ask(clinic, "symptoms-of", "symptom", disease="cancer") == []
    assert ask(clinic, "diseases-for", "disease", symptoms="nausea,rash") == [("type2",)]
    assert sorted(ask(clinic, "symptoms-with-drug", "symptom before after", drug="lisinopril")) == [
        ("nausea", 30, 0),
        ("rash", 0, 30),
    ]
    assert ask(clinic, "symptoms-with-history", "kind symptom", history="smoking") == [
        ("social", "cough")
    ]
    assert ask(clinic, "similar-concepts", "similar", concept="flu") == [("asthma",)]
    assert ask(clinic, "disease-clusters", "name diseases") == [("asthma, flu", ["asthma", "flu"])]


def test_the_sentences_behind_an_edge_are_of_the_patients_that_it_counts(clinic):
    columns = "patient concept_sentence other_sentence days_later"
    rows = ask(clinic, "sentences", columns, concept="cough", other="asthma")
    assert len(rows) == 31
    assert rows[0] == ("a00", "Is historical for asthma now.", "Is present for cough now.", 10)
    assert rows[-1] == ("x", "Coded ICD10 J45", "Is present for cough now.", -5)
    assert not ask(clinic, "sentences", columns, concept="asthma", other="pain")
    assert len(ask(clinic, "sentences", columns, concept="cough", other="pain")) == 30
    assert not ask(clinic, "sentences", columns, concept="cancer", other="rash")
    assert len(ask(clinic, "sentences", columns, concept="cancer", other="rash", family=True)) == 30
    assert len(ask(clinic, "sentences", columns, concept="diabetes", other="nausea")) == 31


def test_similar_patients_and_what_they_share(clinic):
    table = analyze_patients(clinic, neighbours=3)
    assert table.groupby("patient").size().max() == 3
    assert not table["patient"].str.startswith("h").any()
    shared = "diseases symptoms medications"
    assert (
        ask(clinic, "similar-patients", shared, patient="y") == [(["diabetes"], ["nausea"], [])] * 3
    )
    assert ask(clinic, "similar-patients", shared, patient="x") == [(["asthma"], ["cough"], [])] * 3


def test_the_papers_recipe_stands_beside_the_default(clinic, scratch_home, tmp_path):
    analyze_associations(clinic)
    rows = command_rows(
        "analyze", "associations", "--recipe", "paper", "--figures", tmp_path, home=scratch_home
    )
    assert rows
    assert all(row["score"] >= 0.3 and row["low"] is None for row in rows)
    assert (tmp_path / "top_diagnoses.png").exists()
    tables = associations_tables(clinic, recipe="paper")
    assert set(tables["concept_clusters"]["kind"]) == {"disease", "symptom"}
    assert tables["top_diagnoses"][["code", "patients"]].to_numpy().tolist() == [["J45", 1]]
    assert tables["notes_per_patient"].to_numpy().tolist() == [[1, 2], [3, 120]]
    assert len(associations_tables(clinic)["associations"]) == 9


@pytest.mark.parametrize(
    "asked", [{"window": -1}, {"recipe": "paper", "window": 5}, {"recipe": "x"}]
)
def test_wrong_settings_are_refused(graph, asked):
    with pytest.raises(ChartgraphError, match=r"window|recipe"):
        analyze_associations(graph, **asked)
