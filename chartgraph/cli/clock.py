"""Show a running clock on a terminal whenever a command has had nothing else to show."""

import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

_QUIET_SECONDS = 1.0
_TICK_SECONDS = 0.25
_paused = threading.Event()


@contextmanager
def showing_clock() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    clock = _Clock(sys.stderr)
    with ExitStack() as stack:
        stack.enter_context(redirect_stderr(_watched(sys.stderr, clock.give_way)))
        # Rows that do not go to a file reach the screen, perhaps through a pager.
        if not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            stack.enter_context(redirect_stdout(_watched(sys.stdout, clock.stop)))
        stack.callback(clock.stop)
        threading.Thread(target=clock.run, daemon=True).start()
        yield


@contextmanager
def clock_paused() -> Iterator[None]:
    """For as long as a question waits for its answer."""
    _paused.set()
    try:
        yield
    finally:
        _paused.clear()


class _Clock:
    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self._started = self._last_output = time.monotonic()
        self._shown = ""
        self._stopped = False
        self._lock = threading.Lock()

    def run(self) -> None:
        while not self._stopped:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                now = time.monotonic()
                is_quiet = now - self._last_output >= _QUIET_SECONDS
                if is_quiet and not (self._stopped or _paused.is_set()):
                    minutes, seconds = divmod(int(now - self._started), 60)
                    self._show(f"Working: {minutes}:{seconds:02}")

    def give_way(self) -> None:
        with self._lock:
            self._last_output = time.monotonic()
            self._show("")

    def stop(self) -> None:
        self._stopped = True
        self.give_way()

    def _show(self, text: str) -> None:
        if text != self._shown:
            self._terminal.write(f"\r{text.ljust(len(self._shown))}\r")
            self._terminal.flush()
            self._shown = text


def _watched(stream: TextIO, before_writing: Callable[[], None]) -> TextIO:
    class Watched:
        def write(self, text: str) -> int:
            before_writing()
            return stream.write(text)

        def __getattr__(self, name: str) -> Any:
            return getattr(stream, name)

    return cast(TextIO, Watched())
