"""Spare the garbage collector useless work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """The collector would walk the many new tuples again and again, and free none."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collect_garbage_rarely() -> None:
    """Reading notes makes millions of small lists and few cycles; searching them is wasted.

    This is for the processes that are chartgraph's own, never for one that imports it.
    """
    gc.set_threshold(1_000_000)
