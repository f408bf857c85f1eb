"""However a load is run or stopped, it ends in the same graph."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from chartgraph.api.connect import connect
from chartgraph.api.load import load
from chartgraph.demo import write_cohort
from tests.helpers import contents, rows_of, run_command, wait_until, wipe

# Small batches, so that a small cohort is written in many steps.
IN_SMALL_STEPS = """
from chartgraph.api.loading import notes
from chartgraph.cli.main import main
notes._BATCH_CHARACTERS = 15_000
main()
"""


@pytest.fixture(scope="module")
def cohort(tmp_path_factory, scratch_home):
    files = write_cohort(tmp_path_factory.mktemp("cohort"), patients=120)
    tables = {"patients": files.patients, "encounters": files.encounters, "codes": files.codes}
    with connect(scratch_home) as graph:
        wipe(graph)
        load(graph, files.notes, **tables)
        expected = contents(graph)
    return [str(files.notes), *(f"--{name}={path}" for name, path in tables.items())], expected


def start_load(graph, *arguments):
    command = [sys.executable, "-c", IN_SMALL_STEPS, "load", f"--home={graph.home}", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for(graph, label, loading):
    while not rows_of(graph, f"MATCH (n:{label}) RETURN 1 LIMIT 1"):
        assert loading.poll() is None, loading.communicate()
        time.sleep(0.01)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("label", ["Patient", "Note"])
def test_a_killed_load_leaves_no_process_and_is_finished_by_the_next(cohort, graph, label):
    arguments, expected = cohort
    loading = start_load(graph, *arguments, "--workers=2")
    wait_for(graph, label, loading)
    workers = psutil.Process(loading.pid).children(recursive=True)
    loading.kill()
    loading.communicate(timeout=60)
    # A process closes its pipes a moment before it ends.
    wait_until(lambda: all(map(has_ended, workers)))
    assert graph.marker()["loading"]
    run_command("load", *arguments, home=graph.home)
    assert contents(graph) == expected
    assert graph.marker()["revision"] == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send one process a Ctrl-C")
def test_ctrl_c_stops_a_load_without_a_traceback(cohort, graph):
    loading = start_load(graph, *cohort[0], "--workers=2")
    wait_for(graph, "Note", loading)
    loading.send_signal(signal.SIGINT)
    assert "Traceback" not in loading.communicate(timeout=60)[1]
    assert loading.returncode == 130


def test_a_load_whose_server_is_killed_is_finished_by_the_next(cohort, graph):
    arguments, expected = cohort
    database = str(graph.home / "database")
    (java,) = (
        process
        for process in psutil.process_iter(["name", "cwd"])
        if process.info["name"].startswith("java") and process.info["cwd"] == database
    )
    loading = start_load(graph, *arguments)
    wait_for(graph, "Note", loading)
    java.kill()
    said = loading.communicate(timeout=60)[1]
    assert "Cannot reach" in said and "Traceback" not in said
    run_command("load", *arguments, home=graph.home)
    with connect(graph.home) as restarted:
        assert contents(restarted) == expected


def test_two_loads_at_once(cohort, graph):
    arguments, expected = cohort
    for loading in [start_load(graph, *arguments), start_load(graph, *arguments, "--workers=2")]:
        assert loading.wait(timeout=120) == 0, loading.communicate()
    assert contents(graph) == expected


def test_a_dask_cluster_that_loses_a_worker(cohort, graph, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    arguments, expected = cohort
    security = distributed.Security.temporary()
    # The load is given its certificates as a user's is: in Dask's configuration.
    for setting, attribute in {
        "CA_FILE": "tls_ca_file",
        "CLIENT__CERT": "tls_client_cert",
        "CLIENT__KEY": "tls_client_key",
    }.items():
        (tmp_path / attribute).write_text(getattr(security, attribute))
        monkeypatch.setenv(f"DASK_DISTRIBUTED__COMM__TLS__{setting}", str(tmp_path / attribute))
    options = {"host": "127.0.0.1", "dashboard_address": None, "security": security}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        assert cluster.scheduler_address.startswith("tls://")
        loading = start_load(graph, *arguments, f"--scheduler={cluster.scheduler_address}")
        wait_for(graph, "Note", loading)
        psutil.Process(next(iter(cluster.workers.values())).pid).kill()
        assert graph.marker()["loading"]
        said = loading.communicate(timeout=120)[1]
    assert loading.returncode == 0, said
    assert "notes travel" in said
    assert contents(graph) == expected
