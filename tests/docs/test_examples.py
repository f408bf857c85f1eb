"""What the manual tells users to type must work, on the demo."""

import re
import shlex
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from typer.main import get_command

import chartgraph
from chartgraph.cli.main import app
from tests.helpers import run_command

ROOT = Path(__file__).parents[2]
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.S | re.M)
    return {name: found for name, text in PAGES.items() if (found := pattern.findall(text))}


def commands(page_blocks):
    lines = "".join(page_blocks).replace("\\\n", " ").splitlines()
    return [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("chartgraph ")
    ]


@pytest.mark.parametrize("page", blocks("sh"))
def test_commands(page, demo_home, tmp_path):
    for arguments in commands(blocks("sh")[page]):
        if ">" in arguments:
            arguments = arguments[: arguments.index(">")]
        # A stand-in for the user's web browser, which `db open` starts.
        done = run_command(*arguments, home=demo_home, cwd=tmp_path, env={"BROWSER": "true"})
        assert "(no rows)" not in done.stdout, arguments


@pytest.mark.parametrize("page", blocks("text"))
def test_commands_that_need_the_users_files_are_spelt_right(page):
    for arguments in commands(blocks("text")[page]):
        command = get_command(app)
        while arguments and arguments[0] in getattr(command, "commands", {}):
            command = command.commands[arguments.pop(0)]
        known = {name for parameter in command.params for name in parameter.opts}
        assert command.name, arguments
        assert {word.partition("=")[0] for word in arguments if word.startswith("--")} <= known


@pytest.mark.parametrize("page", blocks("cypher"))
def test_queries(page, demo_graph):
    for cypher in blocks("cypher")[page]:
        assert demo_graph.run(cypher, {}).rows, cypher


@pytest.mark.parametrize("page", blocks("python"))
def test_python(page, demo_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CHARTGRAPH_HOME", str(demo_home))
    exec("\n".join(blocks("python")[page]), {})


def test_the_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "examples" / "study.ipynb", as_version=4)
    try:
        NotebookClient(notebook, timeout=600).execute()
    finally:
        for home in tmp_path.glob("*/home"):
            chartgraph.stop(home)
    shown = [
        kind
        for cell in notebook.cells
        for out in cell.get("outputs", [])
        for kind in out.get("data", {})
    ]
    assert "image/png" in shown


def test_every_public_name_exists_and_is_in_the_manual():
    for name in chartgraph.__all__:
        assert getattr(chartgraph, name)
        assert f"`{name}" in PAGES["python.md"], name


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = folder / (path or page)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}
