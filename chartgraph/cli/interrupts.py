"""Make Ctrl-C stop a command at once, even while it waits for the database."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

EXIT_CODE = 128 + signal.SIGINT


@contextmanager
def prompt_interrupts() -> Iterator[None]:
    """The program is ours, so Ctrl-C can be a cancellation wherever in the driver it falls."""
    from chartgraph.cypher.interrupt import InterruptError  # asyncio would slow --help

    def interrupt(*_: object) -> NoReturn:
        raise InterruptError

    def press_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops what is raised within a `__del__`, and the command would go on."""
        if lost.exc_type is InterruptError:
            threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        else:
            former_hook(lost)

    former_hook, sys.unraisablehook = sys.unraisablehook, press_again
    former = signal.getsignal(signal.SIGINT)
    if former is not signal.SIG_IGN:  # as it is for a script's background job
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, former)
        sys.unraisablehook = former_hook


def follows_interrupt(error: BaseException | None) -> bool:
    """A library that is cut off halfway may raise an error of its own while it tidies up."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None
