from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from chartgraph.cli.options import FigureFormat
from chartgraph.messages import log

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def save(figures: Mapping[str, "Figure"], folder: Path, form: FigureFormat) -> None:
    from chartgraph.views.figure import save_figures

    saved = save_figures(figures, folder, form.value)
    log.info(f"Saved {len(saved)} figures in {folder}.")
