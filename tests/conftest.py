"""A real Neo4j for the whole run. Only servers that the tests started are ever wiped."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from chartgraph import server
from chartgraph.api.connect import connect
from tests.helpers import run_command, wipe

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """No test may reach the developer's own home or server."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("URI", "USERNAME", "PASSWORD", "DATABASE"):
            patch.delenv(f"CHARTGRAPH_{name}", raising=False)
        patch.setenv("CHARTGRAPH_HOME", str(tmp_path_factory.mktemp("default") / "home"))
        patch.setenv("CHARTGRAPH_MEMORY", "2g")
        yield
        server.stop(server.Home())


@pytest.fixture(scope="session")
def scratch_home(tmp_path_factory):
    path = tmp_path_factory.mktemp("scratch") / "home"
    yield path
    server.stop(server.Home(path))


@pytest.fixture
def graph(scratch_home):
    """An empty graph."""
    shutil.rmtree(scratch_home / "vocabulary", ignore_errors=True)
    with connect(scratch_home) as opened:
        wipe(opened)
        yield opened


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    """The home that `chartgraph demo` made. Tests may add results to it, and change no data."""
    path = tmp_path_factory.mktemp("demo") / "home"
    try:
        run_command("demo", home=path)
        yield path
    finally:
        server.stop(server.Home(path))


@pytest.fixture
def demo_graph(demo_home):
    with connect(demo_home) as opened:
        yield opened


@pytest.fixture(scope="session")
def page_browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # With no Chromium on the path, playwright uses the one from `playwright install`.
        chromium = shutil.which("chromium") or playwright.chromium.executable_path
        if not os.environ.get("CI") and not Path(chromium).exists():
            pytest.skip("needs Chromium: playwright install chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()
