"""Ctrl-C, and what a terminal shows meanwhile."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

from chartgraph.api.sentiment import sentiment_tables
from chartgraph.cli.interrupts import prompt_interrupts
from tests.helpers import rows_of, wait_until

pty = pytest.importorskip("pty", reason="Windows cannot send one process a Ctrl-C")

ENDLESS = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a * b % 7)"
RUNNING = "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery = $query RETURN currentQuery"
# The analysis meets a query that does not end, after it has written part of its result.
STALLED_ANALYSIS = f"""
from chartgraph.api.sentiment import results
from chartgraph.cli.main import main
results.write_examples = lambda run, _: run.graph.run({ENDLESS!r}, {{}})
main()
"""
# As in a notebook, the program outlives the interrupt and asks again.
PROGRAM = f"""
import sys
import chartgraph
with chartgraph.connect(sys.argv[1].removeprefix("--home=")) as graph:
    try:
        chartgraph.query(graph, {ENDLESS!r})
    except KeyboardInterrupt:
        sys.exit(int(chartgraph.query(graph, "RETURN 130").iloc[0, 0]))
"""


@pytest.fixture(autouse=True)
def heeding_ctrl_c():
    """Tests that run as a background job would ignore it, and so would their commands."""
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, former)


@contextmanager
def on_terminal(graph, *arguments):
    """Yields the process, and what it writes to standard error as that comes."""
    screen, terminal = pty.openpty()
    shown = bytearray()

    def read():
        with suppress(OSError):  # how Linux says that a terminal has closed
            while more := os.read(screen, 4096):
                shown.extend(more)
        os.close(screen)

    command = [sys.executable, *arguments, f"--home={graph.home}"]
    process = subprocess.Popen(command, stderr=terminal, start_new_session=True)
    os.close(terminal)
    reader = threading.Thread(target=read)
    reader.start()
    try:
        yield process, shown
    finally:
        process.kill()
        reader.join()
    assert b"Traceback" not in shown


def press_ctrl_c(process, graph):
    wait_until(lambda: rows_of(graph, RUNNING, query=ENDLESS))
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(60) == 130
    wait_until(lambda: not rows_of(graph, RUNNING, query=ENDLESS))


def test_a_long_query_shows_a_clock_and_is_ended_on_the_server(graph):
    with on_terminal(graph, "-m", "chartgraph", "query", ENDLESS) as (process, shown):
        wait_until(lambda: b"Working: 0:" in shown)
        press_ctrl_c(process, graph)
    assert shown.endswith(b"\r" + b" " * len("Working: 0:00") + b"\r")


def test_a_program_regains_control_and_keeps_its_connection(graph):
    with on_terminal(graph, "-c", PROGRAM) as (process, _):
        press_ctrl_c(process, graph)


def test_an_interrupted_analysis_leaves_the_last_result_whole(demo_graph):
    before = sentiment_tables(demo_graph)["tone_by_outcome"]
    arguments = ("-c", STALLED_ANALYSIS, "analyze", "sentiment", "--by=outcome", "--adjust=age")
    with on_terminal(demo_graph, *arguments) as (process, _):
        press_ctrl_c(process, demo_graph)
    assert sentiment_tables(demo_graph)["tone_by_outcome"].equals(before)


def test_ctrl_c_is_not_lost_while_an_object_is_freed():
    class Session:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt), prompt_interrupts():
        Session()
        wait_until(lambda: False)
