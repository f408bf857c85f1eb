"""The count of patients by month that a load keeps is never used once it is out of date."""

from chartgraph.api.load import load
from chartgraph.api.query import query
from tests.helpers import rows_of, write_csv

HEADER = "note_id,patient_id,date,text"
NOTES = [
    ("n1", "a", "2024-01-15", "Cough."),
    ("n2", "a", "2024-03-20", "Nausea."),
    ("n3", "b", "2024-05-01", "Nausea."),
    ("n4", "b", "", "Nausea."),
]


def prevalence(graph):
    table = query(graph, "prevalence-by-month", {"symptom": "nausea"})
    return table[["month", "patients", "of_patients"]].to_numpy().tolist()


def test_the_kept_count_follows_the_data(graph, tmp_path):
    load(graph, write_csv(tmp_path / "notes.csv", HEADER, NOTES))
    assert rows_of(graph, "MATCH (s:Study) RETURN s.patients_by_month") == [([2, 0, 1],)]
    assert prevalence(graph) == [[0, 1, 2], [2, 1, 1]]

    load(graph, write_csv(tmp_path / "more.csv", HEADER, [("n5", "b", "2024-04-01", "Cough.")]))
    assert prevalence(graph) == [[0, 0, 2], [1, 1, 1], [2, 1, 1]]

    query(graph, "MATCH (note:Note {id: 'n1'}) DETACH DELETE note", write=True)
    assert prevalence(graph) == [[0, 1, 2], [1, 1, 1]]
