"""The folder that all of a user's homes share, for what can be fetched or built again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    chosen = os.environ.get("CHARTGRAPH_CACHE") or user_cache_path("chartgraph", False)
    return Path(chosen).expanduser().resolve()
