"""Erase patients. Neo4j leaves deleted text on disk, so a managed store is then written anew."""

import json
import shutil
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import pandas as pd

from chartgraph.api.db import start_server
from chartgraph.api.months import keep_patients_by_month
from chartgraph.api.runs import delete_unattached_runs
from chartgraph.api.shown import show_study
from chartgraph.cypher.copy import copy_graph
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log
from chartgraph.server import Home
from chartgraph.server.lifecycle import fresh_draft, replace_store, serve_draft
from chartgraph.statuses import OWN_SOURCE

_BEYOND_REACH = (
    "Not reached: earlier backups, exported files and pages, and the files that you loaded; "
    "loading those again brings the patients back."
)
_OTHER_SERVER = (
    "This server is not managed by chartgraph: the words stay on its disks, in free space and "
    "transaction logs, until its administrator writes a new store (neo4j-admin database copy)."
)


def read_patient_ids(path: Path) -> list[str]:
    """The ids in a table's patient column."""
    from chartgraph.loaders.tables import read_rows

    spellings = ("patient_id", "patient", "subject_id", "person_id", "mrn", "id")
    return [row["patient_id"] for _, row in read_rows(path, {"patient_id": spellings})]


def holdings(graph: Graph, patients: Sequence[str], skip_unknown: bool = False) -> pd.DataFrame:
    """What `forget` would erase: each patient's number of notes, encounters and codes."""
    # Without the marker, any Patient nodes are someone else's.
    found = graph.read("forget/holdings", patients=list(patients)) if graph.marker() else []
    known = {row["patient_id"] for row in found}
    unknown = [str(place) for place, each in enumerate(patients, start=1) if each not in known]
    places = ", ".join(unknown[:10]) + (", ..." if len(unknown) > 10 else "")
    if not found:
        raise ChartgraphError(
            "No patient has that id, so nothing was erased. Type ids exactly as they were loaded, "
            "with any prefix."
        )
    if unknown and not skip_unknown:
        raise ChartgraphError(
            f"No patient has the id at place {places} of the list, so nothing was erased. "
            "Correct the list, or add --skip-unknown."
        )
    if unknown:
        log.warning(f"Skipping {len(unknown)} ids that no patient has, at place {places}.")
    return pd.DataFrame(found)


def forget(graph: Graph, patients: str | Sequence[str]) -> pd.DataFrame:
    """Erase the patients, and return what they had. Connect again afterwards: `graph` is closed.

    A Patient node goes in the very last step, so an interrupted call is finished by repeating it.
    """
    home = Home(graph.home)
    erased = holdings(graph, [patients] if isinstance(patients, str) else patients)
    ids = erased["patient_id"].tolist()
    with home.locked() if graph.managed else nullcontext():
        with graph, graph.writing():
            if graph.managed:
                _require_room(home)
            _delete_all_but_patient_nodes(graph, ids)
            if graph.managed:
                _write_new_store(graph, home, ids)
            else:
                graph.write("forget/patients", patients=ids)
                log.warning(_OTHER_SERVER)
        if graph.managed:
            start_server(home)
    log.info(_BEYOND_REACH)
    return erased


def _require_room(home: Home) -> None:
    needed = sum(file.stat().st_size for file in home.store.iterdir())
    if shutil.disk_usage(home.store).free < needed:
        raise ChartgraphError(
            f"Erasing writes a second copy of the database, which needs {needed / 1e6:.0f} MB "
            f"free in {home.path}. Nothing was erased. Make room, and run the command again."
        )


def _delete_all_but_patient_nodes(graph: Graph, patients: list[str]) -> None:
    graph.write("graph/next_revision")
    graph.write("forget/records", patients=patients)
    graph.write("forget/links", patients=patients)
    graph.write("forget/unused_codes")
    unused = graph.read("forget/unused_concepts")
    concepts = [row["id"] for row in unused]
    quoted = [json.dumps(word) for word in (*patients, *concepts, *(row["name"] for row in unused))]
    for run in graph.write("forget/runs", quoted=quoted, concepts=concepts):
        log.info(f"Removed the {run['analysis']} result of study {run['study']}: it may hold them.")
    delete_unattached_runs(graph)
    graph.write("forget/concepts", concepts=concepts)
    graph.write("forget/summaries", own_source=OWN_SOURCE)
    keep_patients_by_month(graph)
    if shown := graph.marker().get("shown"):
        show_study(graph, shown)


def _write_new_store(graph: Graph, home: Home, patients: list[str]) -> None:
    log.info("Writing a new store. If this is interrupted, run the same command again.")
    with fresh_draft(home):
        second = serve_draft(home)
        login = (second.username, second.password)
        with Graph(second.uri, login, graph.database, home.path, managed=True) as draft:
            copy_graph(graph, draft, without_patients=patients)
        replace_store(home)
