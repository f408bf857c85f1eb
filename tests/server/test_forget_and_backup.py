"""One home goes through all of these in order, since each restart of a server takes seconds."""

import os
import subprocess
import sys
import time
import zipfile

import pytest

from chartgraph import server
from chartgraph.api.connect import connect
from chartgraph.server import process, replacement
from tests.helpers import rows_of, run_command, write_csv

# What only the patients to be erased have: text, ids, an attribute, a column, a code, a concept.
THEIRS = ["zanzibarquokka", "LEAVER", "Tuvaluan", "ownfield", "Rarecodename", "Rareconcept"]
KEPT = "wombatmarmalade"
LONG = ", and so on" * 9  # Neo4j packs short strings into bits, where no search would find them
EVERYTHING = """
CALL () {
  MATCH (n) RETURN [labels(n), properties(n)] AS item
  UNION ALL
  MATCH (a)-[r]->(b) RETURN [a.id, type(r), b.id, properties(r)] AS item
} RETURN item
"""
HAND_MADE = """
CREATE (:`My label` {at: datetime('2024-03-01T10:00:00.123456789[Europe/Oslo]'), none: [],
        wait: duration('P1M2D'), place: point({x: 1, y: 2})})-[:`my link` {on: [1.5]}]->({no: ''})
"""


def contents(home):
    def ordered(value):
        if isinstance(value, dict):
            return sorted(value.items())
        return sorted(map(str, map(ordered, value))) if isinstance(value, list) else value

    with connect(home.path) as graph:
        return sorted(str(ordered(item)) for (item,) in rows_of(graph, EVERYTHING))


def on_disk(home, words):
    files = [file for file in home.path.rglob("*") if file.is_file() and "web" not in file.parts]
    stored = b"".join(file.read_bytes() for file in files)
    return [word for word in words if word.encode() in stored]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("erasure")
    home = server.Home(folder / "the home")
    filler = "Reports nausea and fatigue since the last visit. Denies fever or chills. " * 3
    notes = [
        (f"STAYER{n}", f"n{n}", "2024-01-01", f"{filler} {KEPT} é\r\n🙂", "") for n in range(9)
    ]
    notes += [
        (f"LEAVER{n % 2}", f"LEAVER-note{n}", f"2024-02-0{n + 1}", f"{filler} zanzibarquokka", "x")
        for n in range(4)
    ]
    tables = {
        "notes": ("patient_id,note_id,date,text,ownfield", notes),
        "patients": (
            "patient_id,language",
            [("LEAVER0", "Tuvaluan" + LONG), ("STAYER0", "English")],
        ),
        "encounters": ("encounter_id,patient_id,start", [("LEAVER-stay", "LEAVER0", "2024-02-01")]),
        "codes": ("patient_id,code,name", [("LEAVER1", "E11.9", "Rarecodename" + LONG)]),
        "mentions": ("note_id,patient_id,concept", [("LEAVER-note0", "LEAVER0", "Rareconcept")]),
    }
    files = {name: write_csv(folder / f"{name}.csv", *table) for name, table in tables.items()}
    options = [part for name in list(files)[1:] for part in (f"--{name}", files[name])]
    try:
        run_command("load", files["notes"], *options, home=home.path)
        with connect(home.path) as graph:
            add_results(graph)
        home.vocabulary.mkdir(exist_ok=True)
        (home.vocabulary / "mine.csv").write_text("name,type\nzest,symptom\n", encoding="utf-8")
        yield home
    finally:
        server.stop(home)


def add_results(graph):
    from chartgraph.api.runs import recorded_run
    from chartgraph.api.study import define_study

    graph.ensure_text_index()
    graph.run(HAND_MADE, {}, write=True)
    define_study(graph, "diabetes", codes="E11")
    for analysis, details in [
        ("clusters", {"notes": 13}),
        ("associations", {"too rare": ["Rareconcept"]}),
        ("sentiment", {"words": "zanzibarquokka"}),
    ]:
        with recorded_run(graph, analysis) as run:
            run.details.update(details)


@pytest.fixture(scope="module")
def backup(home):
    file = home.path.parent / "my backup.zip"
    run_command("db", "backup", file, home=home.path)
    return file


def test_a_backup_restores_into_a_new_home(home, backup, tmp_path):
    other = server.Home(tmp_path / "new")
    try:
        run_command("db", "restore", backup, home=other.path)
        assert contents(other) == contents(home)
        assert (other.vocabulary / "mine.csv").read_bytes() == (
            home.vocabulary / "mine.csv"
        ).read_bytes()
    finally:
        server.stop(other)
    assert os.name != "posix" or backup.stat().st_mode & 0o077 == 0


def test_nothing_is_replaced_or_erased_unasked(home, backup):
    before = contents(home), backup.read_bytes()
    for command in (("db", "restore", backup), ("db", "backup", backup), ("forget", "LEAVER0")):
        for answer in ("n\n", ""):
            assert "--yes" in run_command(*command, home=home.path, input=answer, ok=False).stderr
    refusal = run_command("forget", "LEAVER0", "leaver1", "--yes", home=home.path, ok=False)
    assert "place 2" in refusal.stderr
    assert (contents(home), backup.read_bytes()) == before


def test_a_damaged_backup_leaves_the_database_as_it_was(home, backup, tmp_path):
    before, whole = contents(home), backup.read_bytes()
    flipped = bytearray(whole)
    flipped[len(whole) // 2] ^= 1
    for name, content in {"cut": whole[:-900], "flipped": flipped, "empty": b""}.items():
        (tmp_path / name).write_bytes(content)
    for name, graph_format in {"newer": 999, "no dump": 1}.items():
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("chartgraph.json", f'{{"format": {graph_format}}}')
            archive.writestr("neo4j.dump", "nothing of the kind")
    for file in [*tmp_path.iterdir(), tmp_path / "missing"]:
        done = run_command("db", "restore", file, "--yes", home=home.path, ok=False)
        assert file.name in done.stderr
    assert contents(home) == before
    assert (home.vocabulary / "mine.csv").exists()


def test_forget_killed_and_repeated_erases_them_and_no_one_else(home, backup, tmp_path):
    before = contents(home)
    assert on_disk(home, THEIRS) == THEIRS
    listed = write_csv(tmp_path / "leavers.csv", "MRN", [["LEAVER1"], ["NEVER-LOADED"]])
    command = [
        "forget",
        "LEAVER0",
        "--from",
        listed,
        "--skip-unknown",
        "--yes",
        "--home",
        home.path,
    ]
    with subprocess.Popen([sys.executable, "-m", "chartgraph", *command]) as first:
        while not process.servers_within(home.draft):
            assert first.poll() is None
            time.sleep(0.2)
        first.kill()
    stayers = [item for item in before if "STAYER" in item]
    assert set(stayers) <= set(contents(home))

    done = run_command(*command)
    assert "backups" in done.stderr
    assert on_disk(home, [*THEIRS, KEPT]) == [KEPT]
    after = contents(home)
    assert set(stayers) <= set(after)
    assert [x for x in after if "my l" in x.lower()] == [x for x in before if "my l" in x.lower()]
    with connect(home.path) as graph:
        search = "CALL db.index.fulltext.queryNodes('note_text', $word) YIELD node RETURN count(*)"
        assert rows_of(graph, search, word=KEPT) == [(9,)]
        assert rows_of(graph, "MATCH (n:`My label`) RETURN n.at.nanosecond") == [(123456789,)]
        runs = "MATCH (r:Run), (m:Chartgraph) RETURN r.analysis, r.revision < m.revision"
        assert rows_of(graph, runs) == [("clusters", True)]
        assert len(graph.read("store/constraints")) >= 5


def test_on_another_server_forget_says_what_stays(home, tmp_path):
    endpoint = server.start(home)
    login = {"CHARTGRAPH_URI": endpoint.uri, "CHARTGRAPH_PASSWORD": endpoint.password}
    done = run_command("forget", "STAYER8", "--yes", home=tmp_path, env=login)
    assert "stay on its disks" in done.stderr
    assert not [item for item in contents(home) if "STAYER8" in item or "'n8'" in item]
    assert "--uri" in run_command("db", "backup", tmp_path / "b", env=login, ok=False).stderr


def test_a_restore_replaces_data_once_agreed(home, backup):
    (home.vocabulary / "later.csv").touch()
    run_command("db", "restore", backup, home=home.path, input="y\n")
    assert any("zanzibarquokka" in item for item in contents(home))
    assert not (home.vocabulary / "later.csv").exists()


@pytest.mark.parametrize("steps_done", range(4))
def test_a_replacement_cut_off_anywhere_is_finished(tmp_path, steps_done):
    home = server.Home(tmp_path)
    accepted = home.database / "accepted"
    parts = {
        "data/databases/neo4j": home.store,
        "data/transactions/neo4j": home.database / "data/transactions/neo4j",
        "vocabulary": home.vocabulary,
    }
    for step, (part, place) in enumerate(parts.items()):
        (place / ("new" if step < steps_done else "old")).mkdir(parents=True)
        (accepted if step < steps_done else accepted / part / "new").mkdir(
            parents=True, exist_ok=True
        )
    replacement.settle(home)
    assert [entry.name for place in parts.values() for entry in place.iterdir()] == ["new"] * 3
    assert not accepted.exists()
