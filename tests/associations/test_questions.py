"""The saved queries, on graphs small enough to work the answers out by hand."""

import pytest

from tests.associations.charts import ask, date, for_patients, write_charts

# Patient a alone, from day 5 on, with an index date of day 10.
STUDY = """
MATCH (patient:Patient {id: 'a'})
CREATE (study:Study {name: 'late'})-[:ENROLS {index_date: date('2020-01-11')}]->(patient)
WITH study, patient MATCH (patient)-[:HAS_NOTE]->(note) WHERE note.date >= date('2020-01-06')
CREATE (study)-[:INCLUDES]->(note)
"""


def test_before_a_diagnosis_reported_or_coded(graph):
    notes = for_patients(
        "a", (-1, "rash"), (0, "cough -nausea ?type2"), (9, "cough"), (10, "type2 pain")
    )
    notes += [("b", 5, "cough nausea"), ("b", 7, "headache"), ("b", 50, "type1"), ("c", 0, "type1")]
    write_charts(graph, notes, [("b", 6, "ICD10", "E10", "type1")])
    graph.run(STUDY, {}, write=True)
    question = "before-diagnosis", "concept patients of_patients notes"
    assert ask(graph, *question, disease="diabetes", days=10) == [
        ("cough", 2, 2, 3),
        ("nausea", 1, 2, 1),
    ]
    assert ask(graph, *question, "late", disease="diabetes", days=10) == [("cough", 1, 1, 1)]


def test_after_a_drug(graph):
    notes = for_patients("ab", (1, "lisinopril"), (11, "cough pain"), (12, "rash"))
    write_charts(graph, [*notes, ("a", 0, "pain"), ("c", 0, "!lisinopril"), ("c", 1, "cough")])
    graph.run(STUDY, {}, write=True)
    question = "after-drug", "concept patients new_in of_patients"
    asked = {"drug": "lisinopril", "days": 10}
    assert ask(graph, *question, **asked) == [("cough", 2, 2, 2), ("pain", 2, 1, 2)]
    assert ask(graph, *question, "late", **asked) == [("cough", 1, 1, 1), ("pain", 1, 0, 1)]


def test_first_and_last_mention(graph):
    notes = for_patients(
        "a", (0, "-pain"), (1, "pain headache"), (6, "headache"), (7, "-headache"), (9, "-pain")
    )
    write_charts(graph, [*notes, ("b", 0, "-pain"), ("c", None, "pain")])
    assert ask(graph, "first-and-last", "patient first last notes then_denied", concept="pain") == [
        ("a", date(1), date(6), 2, date(9)),
        ("c", None, None, 1, None),
    ]
    assert ask(graph, "patient-summary", "concept first last notes", patient="a") == [
        ("headache", date(1), date(6), 2),
        ("pain", date(1), date(1), 1),
    ]


def test_prevalence_is_among_the_patients_seen_that_month(graph):
    notes = for_patients("a", (0, "pain"), (9, "headache pain"), (40, "-pain"), (41, "pain"))
    write_charts(graph, [*notes, ("b", 100, ""), ("b", 170, "headache"), ("c", None, "pain")])
    graph.run(STUDY, {}, write=True)
    question = "prevalence-by-month", "month patients of_patients"
    assert ask(graph, *question, symptom="pain") == [(0, 1, 2), (1, 1, 1), (2, 1, 1)]
    assert ask(graph, *question, "late", symptom="pain") == [(-1, 1, 1), (0, 0, 1), (1, 1, 1)]
    interval = ask(graph, "prevalence-by-month", "low high", symptom="pain")[0]
    assert interval == pytest.approx((0.0945, 0.9055), abs=1e-3)


def test_which_comes_first(graph):
    notes = for_patients("abcdefghij", (0, "headache -cough"), (4, "cough"), (9, "pain"))
    notes += [("k", 0, "cough"), ("k", 1, "pain"), ("l", 0, "cough pain nausea")]
    write_charts(graph, notes)
    columns = "earlier later in_order reversed same_day median_days clear"
    assert ask(graph, "comes-first", columns, symptoms="cough,pain,nausea") == [
        ("pain", "cough", 10, 1, 1, 4, True),
        ("cough", "nausea", 0, 0, 1, 0, False),
        ("nausea", "pain", 0, 0, 1, 0, False),
    ]


def test_reported_but_never_coded(graph):
    codes = [
        ("a", 0, "ICD10", "E11", "type2"),
        ("b", 0, "ICD10", "Z00", None),
        ("c", 0, "LOCAL", "77", None),
        ("d", 0, "ICD10", "E14", "diabetes"),
    ]
    write_charts(graph, [*for_patients("abcde", (0, "type2")), ("f", 0, "^type2")], codes)
    rest = [("b", "never coded"), ("e", "never coded"), ("c", "unknown")]
    question = "uncoded", "patient coding"
    assert ask(graph, *question, disease="diabetes") == rest
    assert ask(graph, *question, disease="type2") == [("d", "coded more broadly"), *rest]
    graph.run("MATCH (code:Code) DETACH DELETE code", {}, write=True)
    assert {coding for _, coding in ask(graph, *question, disease="type2")} == {"unknown"}


def test_free_text_is_never_read_as_syntax(graph):
    write_charts(graph, [("a", 9, "cough rash"), ("a", 0, "cough"), ("b", 0, "rash cough")])
    graph.run(STUDY, {}, write=True)
    question = "search-notes", "note_id"
    for words in ("Rash  cough", 'rash (cough" / \\ -'):
        assert sorted(ask(graph, *question, words=words)) == [("n000",), ("n002",)]
    assert ask(graph, *question, "late", words="cough") == [("n000",)]
    assert len(ask(graph, *question, words="cough", top=1)) == 1
    assert ask(graph, *question, words=" ") == []
