"""The errors that users are meant to see."""

import importlib
from types import ModuleType


class ChartgraphError(Exception):
    """A mistake that the user can mend. The message names the remedy and holds no note text."""


class NotEnoughDataError(ChartgraphError):
    """The data does not allow this analysis. Running them all skips it and says why."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional package, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ChartgraphError(
            f"This needs the optional package {module}. In the chartgraph folder, run: "
            f'pip install ".[{extra}]"'
        ) from error
