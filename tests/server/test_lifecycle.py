import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest

from chartgraph import server
from chartgraph.api.connect import connect
from chartgraph.errors import ChartgraphError
from chartgraph.server import jars, memory, process
from chartgraph.server.config import free_ports
from chartgraph.server.home import read_json, write_json
from tests.helpers import command_rows, rows_of, run_command

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses links and file modes")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Started by two commands at once, with no Java, no internet and a cache that was copied."""
    folder = tmp_path_factory.mktemp("lifecycle") / "Zoë's études (2)"
    (folder / "cache").mkdir(parents=True)
    shared = jars.ensure_jars()
    (folder / "cache" / shared.name).symlink_to(shared)
    home = server.Home(folder / "my home")
    with pytest.MonkeyPatch.context() as patch:
        # A cache of its own also keeps `stop --all` away from other servers.
        patch.setenv("CHARTGRAPH_CACHE", str(folder / "cache"))
        patch.setenv("CHARTGRAPH_MAVEN_URL", f"http://127.0.0.1:{free_ports([0])[0]}")
        bare = {"PATH": "", "LC_ALL": "C"}
        try:
            with ThreadPoolExecutor() as pool:
                list(pool.map(lambda _: run_command("db", "start", home=home.path, env=bare), "ab"))
            yield home
        finally:
            server.stop(home)


def test_one_server_listens_on_loopback_only(home):
    (java,) = process.servers_within(home.database)
    listening = {each.laddr for each in java.net_connections() if not each.raddr}
    (status,) = command_rows("db", "status", home=home.path)
    assert status["running"] is True
    assert listening == {("127.0.0.1", urlsplit(status[key]).port) for key in ("uri", "browser")}


def test_the_password_is_generated_needed_and_private(home, monkeypatch):
    (login,) = command_rows("db", "credentials", home=home.path)
    assert len(login["password"]) >= 32
    assert (
        login["password"]
        in run_command("db", "open", home=home.path, env={"BROWSER": "true"}).stdout
    )
    assert home.path.stat().st_mode & 0o077 == home.settings.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("CHARTGRAPH_PASSWORD", "neo4j")
    with pytest.raises(ChartgraphError, match="refused the user name or password"):
        connect(home.path, server.running(home).uri)


def test_cypher_cannot_read_the_settings(home):
    with connect(home.path) as graph:
        (home.database / "import" / "own.csv").write_text("a\n", encoding="utf-8")
        read = "LOAD CSV FROM $url AS row RETURN row"
        assert rows_of(graph, read, url="file:///own.csv") == [(["a"],)]
        with pytest.raises(ChartgraphError):
            rows_of(graph, read, url="file:///settings.json")


def test_failed_queries_leave_no_text_in_the_logs(home):
    with connect(home.path) as graph:
        graph.run("CREATE INDEX short IF NOT EXISTS FOR (n:Short) ON n.text", {}, write=True)
        graph.run("CALL db.awaitIndexes()", {})
        for cypher in ("RETURN date($text)", "CREATE (:Short {text: $text})", "RETURN 'quokka' ("):
            with pytest.raises(ChartgraphError):
                graph.run(cypher, {"text": "quokka " * 3000}, write=True)
    logs = b"".join(file.read_bytes() for file in (home.database / "logs").iterdir())
    assert b"Started" in logs
    assert b"quokka" not in logs


def test_finding_a_running_server_imports_nothing_heavy(home):
    script = (
        "import sys, chartgraph.api.db as db; db.start_server(db.Home());"
        "print(*{'neo4j', 'pandas', 'jgo', 'requests', 'filelock'} & set(sys.modules))"
    )
    variables = os.environ | {"CHARTGRAPH_HOME": str(home.path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=variables).strip() == b""


def test_a_log_garbled_by_a_full_disk_keeps_what_was_committed(home):
    with connect(home.path) as graph:
        graph.run("CREATE (:Committed)", {}, write=True)
    (java,) = process.servers_within(home.database)
    java.kill()
    process.end(java)
    newest = max((home.database / "data/transactions/neo4j").glob("neostore.transaction.db.*"))
    with newest.open("ab") as file:
        file.write(bytes(8) + b"half of a write" * 100)
    done = run_command("query", "MATCH (n:Committed) RETURN count(n)", home=home.path)
    assert done.stdout.split()[-1] == "1"
    assert "cut off" in done.stderr
    assert not list(home.store.glob("corrupted*"))


def test_a_crash_a_reused_pid_a_taken_port_and_a_lost_password(home):
    with connect(home.path) as graph:
        graph.run("CREATE (:Kept)", {}, write=True)
    old = read_json(home.settings)
    (java,) = process.servers_within(home.database)
    java.kill()
    process.end(java)
    write_json(home.settings, {"ports": old["ports"]})
    with (
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
        socket.create_server(("127.0.0.1", old["ports"][0])),
    ):
        write_json(home.state, {"pid": bystander.pid})
        assert command_rows("db", "status", home=home.path)[0]["running"] is False
        with connect(home.path) as graph:
            assert rows_of(graph, "MATCH (n:Kept) RETURN count(n)") == [(1,)]
        assert bystander.poll() is None
        bystander.communicate(b"\n")
    bolt_port, http_port = read_json(home.settings)["ports"]
    assert bolt_port != old["ports"][0]
    assert http_port == old["ports"][1]


def test_a_copy_of_a_running_home_is_not_taken_for_it(home, tmp_path):
    copy = server.Home(tmp_path)
    copy.create()
    for name in ("state", "settings"):
        write_json(getattr(copy, name), read_json(getattr(home, name)))
    assert server.running(copy) is None
    assert not server.stop(copy)
    assert server.running(home)


def test_stop_all_reaches_another_home(home, tmp_path):
    server.start(home)
    assert str(home.path) in run_command("db", "stop", "--all", home=tmp_path / "other").stderr
    assert process.servers_within(home.database) == []
    assert not (tmp_path / "other").exists()


def test_a_file_cannot_be_a_home(tmp_path):
    (tmp_path / "file").touch()
    assert "--home" in run_command("db", "start", home=tmp_path / "file", ok=False).stderr


def test_a_folder_that_holds_other_things_keeps_its_mode(tmp_path):
    (tmp_path / "paper.txt").touch()
    tmp_path.chmod(0o755)
    home = server.Home(tmp_path)
    home.create()
    assert tmp_path.stat().st_mode & 0o777 == 0o755
    assert home.database.stat().st_mode & 0o777 == 0o700


def test_memory_follows_the_machine_or_the_variable(tmp_path, monkeypatch):
    monkeypatch.delenv("CHARTGRAPH_MEMORY")
    budget = sum(memory.heap_and_page_cache(tmp_path))
    assert 256 <= budget <= min(4096, psutil.virtual_memory().total >> 21)
    monkeypatch.setenv("CHARTGRAPH_MEMORY", "1.5 GB")
    assert sum(memory.heap_and_page_cache(tmp_path)) == 1536
    for size in ("lots", "8", "1m"):
        monkeypatch.setenv("CHARTGRAPH_MEMORY", size)
        with pytest.raises(ChartgraphError, match="CHARTGRAPH_MEMORY"):
            memory.heap_and_page_cache(tmp_path)
