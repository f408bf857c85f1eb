"""The record of an analysis, and how its result replaces the last one whole or not at all."""

import datetime as dt
import json
import platform
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from chartgraph.commands import command_for
from chartgraph.cypher.graph import BATCH_ROWS, Graph
from chartgraph.errors import ChartgraphError, NotEnoughDataError
from chartgraph.messages import log

# The graph's `vocabulary` from the start of `load --refresh` to its end.
HALF_REFRESHED = "half refreshed"
_RECORDED_PACKAGES = ("chartgraph", "numpy", "scipy", "pandas", "scikit-learn", "gensim")
_JSON_PROPERTIES = ("settings", "versions", "details")


@dataclass
class Run:
    """A run being written. `settings` and `details` are stored as JSON when it ends."""

    graph: Graph
    study: str
    recipe: str
    settings: dict[str, Any]
    details: dict[str, Any] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def write(
        self, name: str, rows: Iterable[Any], size: int = BATCH_ROWS, /, **params: Any
    ) -> None:
        """Write `$rows` in batches. Each result must take `$stamp`: its study, recipe and run."""
        stamp = {"study": self.study, "recipe": self.recipe, "run": self.id}
        self.graph.write_batches(name, rows, size, stamp=stamp, **params)


@contextmanager
def recorded_run(
    graph: Graph,
    analysis: str,
    study: str = "all",
    recipe: str = "default",
    *,
    by: str = "",
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
) -> Iterator[Run]:
    """Pull, compute and write inside this block: no load can change the data meanwhile."""
    require_study(graph, study)
    with graph.writing():
        marker = graph.marker()
        if marker.get("vocabulary") == HALF_REFRESHED:
            raise ChartgraphError(
                "Two vocabularies are mixed. Finish with: chartgraph load --refresh"
            )
        if marker.get("loading"):
            log.warning("The last load did not finish, so this covers part of it. Load it again.")
        run = Run(graph, study, recipe, dict(settings or {}))
        identity = {"id": run.id, "study": study, "analysis": analysis, "recipe": recipe}
        graph.write("runs/start", run={**identity, "by": by, "seed": seed})
        try:
            yield run
            graph.write("runs/attach", id=run.id, record=_record(run))
        finally:
            # What this cannot remove is hidden, and goes at the next run.
            with suppress(ChartgraphError):
                delete_unattached_runs(graph)


def delete_unattached_runs(graph: Graph) -> None:
    """Delete replaced and abandoned runs with their results."""
    if runs := [row["id"] for row in graph.read("runs/unattached")]:
        graph.write("runs/delete_edges", runs=runs)
        graph.write("runs/delete_nodes", runs=runs)


def current_runs(
    graph: Graph, study: str = "all", analysis: str | None = None, recipe: str | None = None
) -> list[dict[str, Any]]:
    """A study's runs, newest first, with their JSON read and `out_of_date` added."""
    runs = [row["run"] for row in graph.read("runs/current", study=study)]
    return [
        run | {key: json.loads(run[key]) for key in _JSON_PROPERTIES}
        for run in runs
        if analysis in (None, run["analysis"]) and recipe in (None, run["recipe"])
    ]


def warn_if_out_of_date(runs: Iterable[Mapping[str, Any]]) -> None:
    stale = {
        (run["analysis"], command_for(run["analysis"], run["study"], run["recipe"], run["by"]))
        for run in runs
        if run["out_of_date"]
    }
    for analysis, command in sorted(stale):
        log.warning(
            f"The {analysis} result is out of date: the data has changed since. "
            f"Run, with any other options that you gave: {command}"
        )


def require_study(graph: Graph, study: str) -> None:
    names = [row["name"] for row in graph.read("runs/studies")] if graph.marker() else []
    if not names:
        raise NotEnoughDataError("Nothing is loaded yet. Start with: chartgraph load NOTES.csv")
    if study not in names:
        raise ChartgraphError(f"There is no study {study!r}. The studies are: {', '.join(names)}.")


def _record(run: Run) -> dict[str, str]:
    versions = {
        "python": platform.python_version(),
        "neo4j": run.graph.read("graph/version")[0]["version"],
        **{package: version(package) for package in _RECORDED_PACKAGES},
    }
    parts = {"settings": run.settings, "versions": versions, "details": run.details}
    return {
        "finished": dt.datetime.now(dt.UTC).isoformat(timespec="microseconds"),
        **{key: json.dumps(value, default=_listed) for key, value in parts.items()},
    }


def _listed(value: Any) -> Any:
    """numpy's numbers and arrays as Python's; anything else as text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
