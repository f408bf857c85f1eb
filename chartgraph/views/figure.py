"""The look that every figure shares, and saving it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from chartgraph.errors import ChartgraphError
from chartgraph.messages import progress
from chartgraph.private_files import private_file

FIGURE_FORMATS = ("png", "svg", "pdf")
_STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "figure.constrained_layout.use": True,
    "font.size": 9,
    "legend.frameon": False,
    # Journals ask for embedded TrueType fonts.
    "pdf.fonttype": 42,
    "savefig.dpi": 300,
    "svg.hashsalt": "chartgraph",
    # A dollar sign in a user's name for something is not mathematics.
    "text.parse_math": False,
}


@contextmanager
def journal_style() -> Iterator[None]:
    """Draw inside this, on `Figure` objects: pyplot would keep them and may open windows."""
    with matplotlib.rc_context(_STYLE):
        yield


def mark_out_of_date(figure: Figure) -> None:
    figure.supxlabel("Out of date: the data has changed since this was computed", color="#C0392B")


def save_figures(figures: Mapping[str, Figure], folder: Path, extension: str = "png") -> list[Path]:
    if extension not in FIGURE_FORMATS:
        raise ChartgraphError(f"Figures can be saved as {', '.join(FIGURE_FORMATS)}.")
    paths = [folder / f"{name}.{extension}" for name in figures]
    with journal_style(), progress("Saving figures", len(paths)) as advance:
        for figure, path in zip(figures.values(), paths, strict=True):
            with private_file(path) as draft:
                figure.savefig(draft)
            advance(1)
    return paths
