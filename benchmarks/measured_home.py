"""Run chartgraph's commands as a user does, and measure their time and memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from chartgraph import server
from chartgraph.server.process import servers_within

_SAMPLE_SECONDS = 0.25


class Measure(NamedTuple):
    seconds: float
    python_gb: float  # the command and its workers, at their peak
    total_gb: float  # with Neo4j


class MeasuredHome:
    def __init__(self, path: Path) -> None:
        self.path = path

    def run(self, *arguments: object, meanwhile: Callable[[], None] = lambda: None) -> Measure:
        command = [sys.executable, "-m", "chartgraph", f"--home={self.path}", *map(str, arguments)]
        variables = {key: value for key, value in os.environ.items() if key != "CHARTGRAPH_URI"}
        java = servers_within(self.path)
        python_peak = total_peak = 0.0
        began = time.perf_counter()
        with tempfile.TemporaryFile("w+") as messages:
            child = psutil.Popen(command, env=variables, stdout=subprocess.DEVNULL, stderr=messages)
            while (status := _status_after_a_while(child)) is None:
                # A command may start a server of its own.
                java = servers_within(self.path) if child.children() else java
                python = _gigabytes([child, *(set(child.children(recursive=True)) - set(java))])
                python_peak = max(python_peak, python)
                total_peak = max(total_peak, python + _gigabytes(java))
                meanwhile()
            seconds = time.perf_counter() - began
            if status:
                messages.seek(0)
                raise SystemExit(f"{arguments} failed:\n{messages.read()}")
        return Measure(seconds, python_peak, total_peak)


@contextmanager
def measured_home(path: Path) -> Iterator[MeasuredHome]:
    """An empty home whose server has just started, so that Java's warming up is counted."""
    home = MeasuredHome(path.resolve())
    home.run("db", "start")
    try:
        yield home
    finally:
        server.stop(server.Home(path))


def _status_after_a_while(child: psutil.Popen) -> int | None:
    with suppress(psutil.TimeoutExpired):
        return int(child.wait(_SAMPLE_SECONDS))
    return None


def _gigabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e9
