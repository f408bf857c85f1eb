"""Tuning for the processes that are chartgraph's own, never for one that imports it."""

import gc


def collect_garbage_rarely() -> None:
    """Reading notes makes millions of small lists and few cycles; searching them is wasted."""
    gc.set_threshold(200_000)
