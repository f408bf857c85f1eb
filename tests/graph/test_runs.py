import pytest

from chartgraph.api.load import load
from chartgraph.api.runs import current_runs, recorded_run, warn_if_out_of_date
from chartgraph.api.shown import show_study
from chartgraph.errors import ChartgraphError
from tests.helpers import contents, rows_of, write_csv


@pytest.fixture
def loaded(graph, tmp_path):
    load(graph, write_csv(tmp_path / "notes.csv", "patient_id,text", [("p", "Cough.")]))
    return graph


def write_cluster(run, number):
    run.graph.run(
        """MATCH (c:Symptom {name: 'cough'})
           CREATE (c)-[:IN_CLUSTER {run: $run}]->
                  (:Cluster {run: $run, number: $n, kind: 'symptom'})""",
        {"run": run.id, "n": number},
        write=True,
    )


def test_a_run_replaces_the_last_of_its_recipe_only(loaded):
    for number, recipe in enumerate(["default", "paper", "default"], start=1):
        with recorded_run(loaded, "clusters", recipe=recipe, settings={"k": number}) as run:
            write_cluster(run, number)
    assert sorted(rows_of(loaded, "MATCH (k:Cluster) RETURN k.number")) == [(2,), (3,)]
    assert [run["settings"] for run in current_runs(loaded)] == [{"k": 3}, {"k": 2}]
    show_study(loaded, "all")
    assert rows_of(loaded, "MATCH (c:Colour3) RETURN c.name, c.cluster") == [("cough", 3)]


def test_a_failed_run_leaves_the_last_result_whole(loaded):
    with recorded_run(loaded, "clusters") as run:
        write_cluster(run, 1)
    before = contents(loaded)
    with pytest.raises(KeyboardInterrupt), recorded_run(loaded, "clusters") as run:
        write_cluster(run, 2)
        raise KeyboardInterrupt
    assert contents(loaded) == before


def test_a_run_goes_out_of_date_when_the_data_changes(loaded, tmp_path):
    with recorded_run(loaded, "clusters"):
        pass
    load(loaded, tmp_path / "notes.csv")
    assert not current_runs(loaded)[0]["out_of_date"]
    load(loaded, write_csv(tmp_path / "more.csv", "patient_id,text", [("q", "Rash.")]))
    assert current_runs(loaded)[0]["out_of_date"]


def test_an_unknown_study_is_refused_with_the_known_ones(loaded):
    with pytest.raises(ChartgraphError, match="are: all"), recorded_run(loaded, "clusters", "x"):
        pass


def test_the_remedy_for_an_old_result_names_its_recipe_and_groups(loaded, caplog):
    with recorded_run(loaded, "sentiment", recipe="paper", by="day,outcome"):
        pass
    loaded.write("graph/next_revision")
    warn_if_out_of_date(current_runs(loaded))
    assert "chartgraph analyze sentiment --by day,outcome --recipe paper" in caplog.text


def test_an_old_ungrouped_result_goes_once_there_are_groups(loaded):
    for by in ("", "day"):
        with recorded_run(loaded, "sentiment", by=by):
            pass
    assert len(current_runs(loaded)) == 2
    loaded.write("graph/next_revision")
    with recorded_run(loaded, "sentiment", by="sex"):
        pass
    assert [run["by"] for run in current_runs(loaded)] == ["sex", "day"]
