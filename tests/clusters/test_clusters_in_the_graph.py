import json

import numpy as np
import pytest

from chartgraph.api.clusters import (
    analyze_clusters,
    clusters_figures,
    clusters_tables,
    compare_studies,
)
from chartgraph.api.load import load
from chartgraph.api.runs import current_runs
from chartgraph.api.study import define_study
from chartgraph.errors import ChartgraphError
from chartgraph.views.figure import save_figures
from tests.helpers import command_rows, rows_of, run_command, write_csv

GROUPS = [
    {"nausea", "vomiting", "diarrhea"},
    {"cough", "wheezing", "fever"},
    {"anxiety", "insomnia", "fatigue"},
]
NAMES = [name for group in GROUPS for name in sorted(group)]
QUICK = {"resamples": 20}


def load_cohort(graph, folder, planted=True):
    rng = np.random.default_rng(0)
    active = (rng.random((400, 3)) < 0.35).repeat(3, axis=1)
    held = rng.random(active.shape) < (np.where(active, 0.8, 0.05) if planted else 0.3)
    notes = [
        (
            f"p{number}",
            "".join(f"Reports {name}. " for name in np.array(NAMES)[row])
            + "Denies rash. Call if headache.",
        )
        for number, row in enumerate(held)
    ]
    ages = rng.integers(40, 70, 400) + 10 * active[:, 0]
    patients = [(f"p{number}", "FM"[number % 2], age) for number, age in enumerate(ages)]
    load(
        graph,
        write_csv(folder / "notes.csv", "patient_id,text", notes),
        patients=write_csv(folder / "patients.csv", "patient_id,sex,age", patients),
    )


def test_clusters_are_written_once_and_read_back(graph, scratch_home, tmp_path):
    load_cohort(graph, tmp_path)
    first = analyze_clusters(graph, by=["AGE", "sex"], settings=QUICK)
    assert sorted(map(sorted, first["symptoms"])) == sorted(map(sorted, GROUPS))
    tables = clusters_tables(graph)
    assert tables["symptoms"].set_index("symptom")["wordings"]["nausea"] == ["nausea"]
    related = tables["patients"].query("q < 0.01")
    assert related["attribute"].tolist() == ["age"]
    assert "nausea" in first.set_index("cluster")["symptoms"][related["cluster"].item()]

    printed = command_rows("analyze", "clusters", "--set", "resamples=20", home=scratch_home)
    assert printed == first.to_dict("records")
    assert rows_of(graph, "MATCH (c:Cluster) RETURN count(c)") == [(3,)]
    counted = rows_of(
        graph,
        """MATCH (a)-[edge:CO_OCCURS]->(b)
        RETURN edge.notes, COUNT { (a)<-[:REPORTS]-(:Note)-[:REPORTS]->(b) }""",
    )
    assert len(counted) == 36
    assert all(stored == plain for stored, plain in counted)
    with_nausea = command_rows("query", "goes-with", "--param", "symptom=Nausea", home=scratch_home)
    assert {row["symptom"] for row in with_nausea[:2]} == {"vomiting", "diarrhea"}
    run = current_runs(graph, analysis="clusters")[0]
    assert (run["seed"], run["settings"]["resamples"], run["details"]["notes"]) == (0, 20, 400)
    assert len(save_figures(clusters_figures(graph), tmp_path, "svg")) == 6

    with pytest.raises(ChartgraphError, match="no attribute 'stage'"):
        analyze_clusters(graph, by=["stage"])
    assert current_runs(graph, analysis="clusters")[0]["id"] == run["id"]


def test_with_no_structure_only_edges_are_written(graph, scratch_home, tmp_path):
    load_cohort(graph, tmp_path, planted=False)
    done = run_command(
        "analyze", "clusters", "--format", "json", "--figures", tmp_path, home=scratch_home
    )
    assert json.loads(done.stdout) == []
    assert "no structure" in done.stderr
    assert rows_of(graph, "RETURN COUNT { (:Cluster) }, COUNT { ()-[:CO_OCCURS]->() }") == [(0, 36)]


def test_the_paper_recipe_and_a_comparison_keep_beside_the_default(graph, tmp_path):
    load_cohort(graph, tmp_path)
    analyze_clusters(graph, recipe="paper", settings={"epochs": 3, "grouping": "none", "max_k": 4})
    tables = clusters_tables(graph, recipe="paper")
    assert "headache" in set(tables["symptoms"]["symptom"])
    assert "rash" not in set(tables["symptoms"]["symptom"])
    assert set(tables["contrasts"]["attribute"]) == {"age", "sex"}
    assert "choice_of_k" in clusters_figures(graph, recipe="paper")

    define_study(graph, "women", where=["sex=F"])
    define_study(graph, "men", where=["sex=M"])
    assert compare_studies(graph, "women", "men")["network_p"][0] > 0.05
    define_study(graph, "men", where=["sex=M", "age>=60"])
    assert not current_runs(graph, "women", "comparison")


def test_a_survey_with_blanks(graph, tmp_path):
    rng = np.random.default_rng(0)
    severity = rng.normal(size=(300, 3)).repeat(3, axis=1) + rng.normal(0, 0.7, (300, 9))
    grades = np.where(rng.random((300, 9)) < 0.1, "", np.digitize(severity, [-1, 0, 1]).astype(str))
    rows = [(f"p{number}", *row) for number, row in enumerate(grades)]
    load(graph, survey=write_csv(tmp_path / "survey.csv", ",".join(["patient_id", *NAMES]), rows))
    found = analyze_clusters(graph, settings=QUICK)
    assert sorted(map(sorted, found["symptoms"])) == sorted(map(sorted, GROUPS))
