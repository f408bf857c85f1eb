"""How much memory the server may take."""

import os
import re
from pathlib import Path

import psutil

from chartgraph.errors import ChartgraphError
from chartgraph.server.home import DRAFT

_LEAST_MB = 256
# With Java's own overhead this leaves over 3 GB of 8 for Python.
_MOST_MB = 4096
_DRAFT_MB = 1280  # a draft's server runs beside the home's own
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def heap_and_page_cache(folder: Path) -> tuple[int, int]:
    """In megabytes. Together they make CHARTGRAPH_MEMORY, or else a third of the machine."""
    asked = os.environ.get("CHARTGRAPH_MEMORY")
    budget = _megabytes(asked) if asked else max(_LEAST_MB, min(_machine_mb() // 3, _MOST_MB))
    if folder.name == DRAFT:
        budget = min(budget, _DRAFT_MB)
    heap = budget * 5 // 8
    return heap, budget - heap


def _megabytes(size: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([mg])i?b?", size.strip().lower())
    megabytes = int(float(match[1]) * (1024 if match[2] == "g" else 1)) if match else 0
    if megabytes < _LEAST_MB:
        raise ChartgraphError(
            f"CHARTGRAPH_MEMORY is {size!r}. Give a size of at least {_LEAST_MB}m, such as 2g."
        )
    return megabytes


def _machine_mb() -> int:
    total = psutil.virtual_memory().total
    if _CONTAINER_LIMIT.exists():
        limit = _CONTAINER_LIMIT.read_text(encoding="ascii").strip()
        if limit != "max":
            total = min(total, int(limit))
    return total >> 20
