"""Downloads, from a mirror on this machine."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from chartgraph.errors import ChartgraphError
from chartgraph.server import jars
from chartgraph.server.config import free_ports

CONTENTS = {f"part-{n}.jar": bytes([n]) * 100_000 for n in range(5)}


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The mirror's folder, and the paths that were asked of it."""
    folder, asked = tmp_path / "mirror", []
    (folder / "org").mkdir(parents=True)
    lines = []
    for name, content in CONTENTS.items():
        (folder / "org" / name).write_bytes(content)
        lines.append(f"{hashlib.sha256(content).hexdigest()} {len(content)} org/{name}\n")
    (tmp_path / "jars.txt").write_text("".join(lines), encoding="utf-8")

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(jars, "JAR_LIST", tmp_path / "jars.txt")
        monkeypatch.setenv("CHARTGRAPH_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("CHARTGRAPH_MAVEN_URL", f"http://127.0.0.1:{site.server_port}/")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield folder / "org", asked
        site.shutdown()


def cached():
    return {jar.name: jar.read_bytes() for jar in jars.jar_folder().glob("*.jar")}


def test_each_jar_is_fetched_once_even_by_two_commands(mirror):
    _, asked = mirror
    both = [threading.Thread(target=jars.ensure_jars) for _ in range(2)]
    for thread in both:
        thread.start()
    for thread in both:
        thread.join()
    jars.ensure_jars()
    assert cached() == CONTENTS
    assert len(asked) == len(CONTENTS)


@pytest.mark.parametrize("served", [b"", b"\3" * 500, b"\4" * 100_000, b"\3" * 1_000_000])
def test_a_broken_download_is_never_kept(mirror, served):
    folder, _ = mirror
    (folder / "part-3.jar").write_bytes(served)
    with pytest.raises(ChartgraphError, match=r"part-3\.jar does not match"):
        jars.ensure_jars()
    assert "part-3.jar" not in cached()

    (folder / "part-3.jar").write_bytes(CONTENTS["part-3.jar"])
    jars.ensure_jars()
    assert cached() == CONTENTS


def test_a_jar_damaged_in_the_cache_is_fetched_again(mirror):
    (jars.ensure_jars() / "part-1.jar").write_bytes(b"\0" * 100_000)
    jars.ensure_jars()
    assert cached() == CONTENTS


def test_a_missing_jar_names_the_status(mirror):
    (mirror[0] / "part-2.jar").unlink()
    with pytest.raises(ChartgraphError, match=r"404.*CHARTGRAPH_MAVEN_URL"):
        jars.ensure_jars()


def test_an_unreachable_mirror_does_not_show_its_password(mirror, monkeypatch):
    monkeypatch.setenv("CHARTGRAPH_MAVEN_URL", f"http://me:secret@127.0.0.1:{free_ports([0])[0]}")
    with pytest.raises(ChartgraphError, match="Could not download") as caught:
        jars.ensure_jars()
    assert "secret" not in str(caught.value)


def test_the_shipped_list_is_of_the_declared_versions():
    names = [jar.name for jar in jars.listed_jars()]
    assert f"neo4j-{jars.NEO4J_VERSION}.jar" in names
    assert f"neo4j-browser-{jars.BROWSER_VERSION}.jar" in names
    assert len(set(names)) == len(names)
