import pytest

from chartgraph.api.attributes import patient_attributes
from chartgraph.api.corpus import pull_corpus
from chartgraph.api.load import load
from chartgraph.api.runs import current_runs, recorded_run
from chartgraph.api.study import define_study, drop_study, list_studies, show_study
from chartgraph.errors import ChartgraphError
from tests.helpers import command_rows, rows_of, run_command, write_csv

NOTES = "note_id,patient_id,date,note_type,clinic,text"
CODES = "patient_id,system,code,name,date"


@pytest.fixture
def charts(graph, tmp_path):
    notes = [
        ("a0", "A", "2019-12-01", "Consult", "north", "Received oxaliplatin today."),
        ("a1", "A", "2020-01-01", "Progress", "north", "Reports nausea and vomiting."),
        ("a2", "A", "2020-12-31", "Progress", "south", "Reports tingling and numbness."),
        ("a3", "A", "2021-01-01", "Progress", "south", "Reports headache. Has anemia."),
        ("a4", "A", "", "Progress", "south", "Reports cough."),
        ("b0", "B", "2020-02-01", "Consult", "north", "May need chemotherapy if it recurs."),
        ("b1", "B", "2020-03-01", "Progress", "north", "Received fluorouracil today."),
        ("c1", "C", "2020-03-01", "Progress", "north", "Mother had colon cancer."),
        ("d1", "D", "2020-03-01", "Progress", "north", "Has colon cancer. No diabetes."),
    ]
    patients = [
        ("A", "F", "1960-01-02", "2020-12-31"),
        ("B", "M", "2005-01-01", ""),
        ("C", "F", "1970-01-01", ""),
        ("D", "", "1980-01-01", ""),
    ]
    codes = [
        ("A", "ICD10", "C187", "Sigmoid colon", "2019-11-01"),
        ("A", "ICD10", "E11.9", "Type 2 diabetes", "2019-11-01"),
        ("A", "RXNORM", "32592", "oxaliplatin", "2020-01-01"),
        ("B", "ICD9", "1541", "Rectum", "2020-01-01"),
        ("C", "HCPCS", "C1887", "Catheter", "2020-01-01"),
        ("C", "ICD9", "32592", "", "2020-01-01"),
    ]
    load(
        graph,
        write_csv(tmp_path / "notes.csv", NOTES, notes),
        patients=write_csv(tmp_path / "p.csv", "patient_id,sex,birth_date,surgery_date", patients),
        codes=write_csv(tmp_path / "codes.csv", CODES, codes),
    )
    return graph


def notes_of(graph, study="s"):
    found = rows_of(graph, "MATCH (:Study {name: $s})-[:INCLUDES]->(n) RETURN n.id", s=study)
    return " ".join(sorted(note for (note,) in found))


def define_the_papers(graph):
    return define_study(
        graph,
        "s",
        codes="c18-c20,153-154",
        index="first chemotherapy",
        days="0..365",
        flags="diabetes=E11",
    )


def test_the_papers_cohort(charts):
    steps, codes = define_the_papers(charts)
    assert steps[["patients", "notes"]].to_numpy().tolist() == [[4, 9], [2, 7], [2, 7], [2, 3]]
    assert set(codes.code) == {"C18.7", "154.1", "32592", "E11.9"}
    assert notes_of(charts) == "a1 a2 b1"

    patients = patient_attributes(charts, "s")
    # A's record outranks the earlier mention; B has a mention only.
    assert patients.index_date.astype(str).tolist() == ["2020-01-01", "2020-03-01"]
    assert patients.age.tolist() == [59, 15]
    assert patients.diabetes.tolist() == [True, False]
    assert patient_attributes(charts).age.tolist() == [59, 15, 50, 40]
    assert pull_corpus(charts, "s").notes.id.tolist() == ["a1", "a2", "b1"]


def test_each_criterion_and_redefining(charts):
    cases = [
        ({"concepts": "Colorectal Cancer", "exclude": "diabetes"}, "b0 b1 d1"),
        ({"where": ["AGE>=18", "sex=f"], "exclude": "E11"}, "c1"),
        ({"exclude": "sex=F"}, "b0 b1 d1"),
        ({"exclude": "patient_id=A,B"}, "c1 d1"),
        ({"note_types": "consult"}, "a0 b0"),
        ({"date_from": "2020-12-31", "date_to": "2021-01-01"}, "a2 a3"),
        ({"index": "surgery date", "days": "1.."}, "a3"),
        ({"where": "clinic=south"}, "a2 a3 a4"),
        ({"flags": "dm=diabetes", "where": "dm=no", "codes": "HCPCS:C1887,154"}, "b0 b1 c1"),
    ]
    for options, expected in cases:
        define_study(charts, "s", **options)
        assert notes_of(charts) == expected, options
        enrolled = set(patient_attributes(charts, "s").index)
        assert enrolled == {note[0].upper() for note in expected.split()}


def test_a_mistake_is_named_and_changes_nothing(charts):
    define_the_papers(charts)
    mistakes = [
        ({"codes": "K50"}, "No patient has a code in K50"),
        ({"codes": "32592"}, "ICD9:32592 or RXNORM:32592"),
        ({"concepts": "colno cancre"}, "Did you mean"),
        ({"where": "sexx=F"}, "Did you mean sex"),
        ({"where": "sex=X"}, "The values are: F, M"),
        ({"note_types": "letter"}, "Consult; Progress"),
        ({"exclude": ""}, "--exclude is empty"),
        ({"days": "0..1"}, "--index"),
        ({"date_from": "01/02/2020"}, "2024-03-25"),
        ({"flags": "sex=E11"}, "another name"),
    ]
    for options, message in mistakes:
        with pytest.raises(ChartgraphError, match=message):
            define_study(charts, "s", **options)
    assert notes_of(charts) == "a1 a2 b1"


def test_a_load_moves_the_window_and_the_counts(charts, tmp_path):
    define_the_papers(charts)
    codes = [("B", "RXNORM", "4492", "fluorouracil", "2020-02-01"), ("E", "ICD10", "C20", "", "")]
    notes = [
        ("e1", "E", "2022-01-01", "Progress", "north", "Received oxaliplatin today."),
        ("a2", "A", "2023-01-01", "Progress", "south", "Reports tingling and numbness."),
    ]
    load(
        charts,
        write_csv(tmp_path / "more.csv", NOTES, notes),
        codes=write_csv(tmp_path / "more_codes.csv", CODES, codes),
    )
    assert notes_of(charts) == "a1 b0 b1 e1"
    assert show_study(charts, "s").steps.iloc[-1].tolist()[1:] == [3, 4]
    assert charts.marker()["shown"] == "s"


def test_results_outlive_only_the_same_definition(charts):
    define_the_papers(charts)
    with recorded_run(charts, "clusters", "s"):
        pass
    define_the_papers(charts)
    assert len(current_runs(charts, "s")) == 1
    define_study(charts, "s", where="sex=F")
    assert rows_of(charts, "MATCH (r:Run) RETURN r") == []
    assert "diabetes" not in patient_attributes(charts, "s")

    drop_study(charts, "s")
    assert list_studies(charts)[["name", "patients", "notes"]].to_numpy().tolist() == [
        ["all", 4, 9]
    ]


def test_chosen_symptoms_are_rolled_up(charts, tmp_path):
    rows = [("Emesis", ""), ("tingling", "numbness"), ("pain", ""), ("anemia", ""), ("hiccups", "")]
    define_study(charts, "s", symptoms=write_csv(tmp_path / "s.csv", "Symptom,Counts as", rows))
    corpus = pull_corpus(charts, "s")
    mentions = corpus.mentions
    found = zip(
        corpus.notes.id[mentions.note],
        corpus.concepts.name[mentions.concept],
        mentions["count"],
        strict=True,
    )
    assert set(found) == {
        ("a1", "vomiting", 1), ("a2", "numbness", 2), ("a3", "pain", 1), ("a3", "anemia", 1),
    }  # fmt: skip

    with pytest.raises(ChartgraphError, match=r"row 2.*Did you mean"):
        define_study(charts, "s", symptoms=write_csv(tmp_path / "t.csv", "symptom", [["vomtnigg"]]))


def test_the_commands(charts, scratch_home):
    define = ("study", "define", "s", "--index", "C18-C20", "--days", "-30..30")
    assert command_rows(*define, home=scratch_home)[-1]["notes"] == 1
    listed = command_rows("study", "list", home=scratch_home)
    assert listed[1]["definition"] == "--index C18-C20 --days -30..30"
    refused = run_command("study", "drop", "all", home=scratch_home, ok=False)
    assert "cannot be dropped" in refused.stderr
