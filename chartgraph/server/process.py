"""Launch, find and end a server's process."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from chartgraph.cache_folder import cache_folder
from chartgraph.errors import ChartgraphError
from chartgraph.server.java import java_command, java_environment

# A server is known by these arguments, never by a process id alone: ids are reused.
_FOLDER = "-Dchartgraph.folder="
_CACHE = "-Dchartgraph.cache="
_START_SECONDS = 900  # recovery after a crash replays the transaction log
_STOP_SECONDS = 120

# Windows has no SIGTERM. Java shuts down cleanly on Ctrl-C, sent from within its own console.
_SEND_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
if kernel.AttachConsole(int(sys.argv[1])):
    kernel.SetConsoleCtrlHandler(None, True)
    kernel.GenerateConsoleCtrlEvent(0, 0)
"""


class _Server(NamedTuple):
    process: psutil.Process
    folder: Path
    moved_to: Path  # its working directory, which follows a home that is renamed while it runs
    cache: Path


class PortTakenError(ChartgraphError):
    """Another program took a port between its choice and the server's start."""


def launch(folder: Path) -> int:
    """Start a server that outlives this program, wait until it answers, and return its pid."""
    log_file = folder / "logs" / "neo4j.log"
    with log_file.open("wb") as output:
        child = subprocess.Popen(
            [
                *java_command(folder),
                f"{_FOLDER}{folder}",
                f"{_CACHE}{cache_folder()}",
                "org.neo4j.server.CommunityEntryPoint",
                "--console-mode",
                f"--home-dir={folder}",
                f"--config-dir={folder / 'conf'}",
            ],
            cwd=folder,
            env=java_environment(folder),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            umask=0o077 if os.name == "posix" else -1,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    try:
        _wait_until_started(child, log_file)
    except BaseException:
        child.kill()
        child.wait()
        raise
    child.returncode = 0  # left running on purpose; keeps Popen from warning about it
    return child.pid


def _wait_until_started(child: subprocess.Popen[bytes], log_file: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while child.poll() is None and time.monotonic() < deadline:
        if b" Started." in log_file.read_bytes():
            return
        time.sleep(0.05)
    said = log_file.read_text(encoding="utf-8", errors="replace")
    causes = [line for line in said.splitlines() if line.startswith("Caused by") or "ERROR" in line]
    cause = (causes or said.splitlines() or ["no reason given"])[-1]
    kind = PortTakenError if "already in use" in said else ChartgraphError
    raise kind(f"Neo4j did not start: {cause.strip()}\nIts log is {log_file}")


def serves(pid: int, folder: Path) -> bool:
    try:
        return f"{_FOLDER}{folder}" in psutil.Process(pid).cmdline()
    except psutil.Error:
        return False


def servers_within(folder: Path) -> list[psutil.Process]:
    return [
        server.process
        for server in _servers()
        if server.folder.is_relative_to(folder) or server.moved_to.is_relative_to(folder)
    ]


def folders_served_from_cache() -> list[Path]:
    return [server.folder for server in _servers() if server.cache == cache_folder()]


def _servers() -> Iterator[_Server]:
    """This user's servers."""
    for process in psutil.process_iter(["name"]):
        with suppress(psutil.Error):
            if not (process.info["name"] or "").startswith("java"):
                continue
            marks = [word for word in process.cmdline() if word.startswith((_FOLDER, _CACHE))]
            if len(marks) == 2 and process.username() == psutil.Process().username():
                folder, cache = (Path(mark.partition("=")[2]) for mark in marks)
                yield _Server(process, folder, Path(process.cwd()), cache)


def end(process: psutil.Process) -> None:
    """Ask for a clean shutdown and wait for it. Committed data also survives the last resort."""
    with suppress(psutil.NoSuchProcess):
        if sys.platform == "win32":
            subprocess.run([sys.executable, "-c", _SEND_CTRL_C, str(process.pid)])
        else:
            process.terminate()
        if not _has_ended(process):
            kill(process)


def kill(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()
        _has_ended(process)


def _has_ended(process: psutil.Process) -> bool:
    deadline = time.monotonic() + _STOP_SECONDS
    while time.monotonic() < deadline:
        with suppress(psutil.TimeoutExpired):
            process.wait(0.1)
            return True
        # In a container with no init, nobody collects an orphan that has exited.
        if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
            return True
    return False
